-- name: store
-- Files with the same content are one picture, so several rows may meet in one rating: they are averaged.
WITH given AS (
    SELECT content_hash, rater, avg(rating) AS rating, min(site_id) AS site_id, min(photo_id) AS photo_id
    FROM unnest(:photo_ids::bigint[], :raters::text[], :ratings::float8[]) AS sent (photo_id, rater, rating)
    JOIN photos USING (photo_id)
    JOIN pictures USING (picture_id)
    GROUP BY content_hash, rater
), stored AS (
    INSERT INTO ratings (content_hash, rater, rating, site_id, photo_id)
    SELECT * FROM given ORDER BY content_hash, rater
    ON CONFLICT (content_hash, rater) DO UPDATE
    SET (rating, rated_at, site_id, photo_id) = (EXCLUDED.rating, now(), EXCLUDED.site_id, EXCLUDED.photo_id)
    WHERE ratings.rating <> EXCLUDED.rating
)
SELECT count(*) AS total, count(*) FILTER (WHERE given.rating <> earlier.rating) AS changed
FROM given LEFT JOIN ratings AS earlier USING (content_hash, rater);

-- name: to_rate
-- What teaches most: photos that nobody has rated, of the landmark, by one photographer after another, so
-- that validation has photographers to hold out. The hash shuffles them, the same way at every call.
SELECT photo_id, is_done
FROM (
    SELECT photo_id, outcome, given.*,
           md5(content_hash || convert_to(:rater, 'UTF8')) AS shuffled,
           coalesce(photographer_id, -photo_id) AS author
    FROM known_photos
    JOIN pictures USING (picture_id),
    LATERAL (
        SELECT count(*) AS ratings, coalesce(bool_or(rater = :rater), false) AS is_done
        FROM ratings WHERE ratings.content_hash = pictures.content_hash
    ) AS given
    WHERE site_id = :site_id AND excluded IS NULL AND outcome <> 'copy'
) AS candidates
ORDER BY is_done, ratings, outcome NOT IN ('posed', 'matched'),
         row_number() OVER (PARTITION BY author ORDER BY ratings DESC, shuffled), shuffled
LIMIT :count;

-- name: site_pictures
SELECT photo_id, source_ref, content_hash
FROM photos JOIN pictures USING (picture_id)
WHERE site_id = :site_id
ORDER BY excluded IS NOT NULL, photo_id;
