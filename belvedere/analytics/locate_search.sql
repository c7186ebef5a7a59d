-- name: candidates
-- In the order given. A photo that is withdrawn drops out here, before its site is published again.
SELECT p.photo_id, p.picture_id, p.site_id, s.name AS site, p.source_ref, c.model_id,
    c.location IS NOT NULL AS is_georeferenced
FROM unnest(:photo_ids::bigint[]) WITH ORDINALITY AS asked (photo_id, position)
JOIN photos p USING (photo_id)
JOIN descriptions USING (picture_id)
JOIN sites s USING (site_id)
LEFT JOIN poses c USING (photo_id)
WHERE p.excluded IS NULL
ORDER BY position;

-- name: nearby_views
-- The leading views of the sites that these photos belong to.
SELECT v.photo_id
FROM canonical_views v
JOIN (SELECT site_id, count(*) FROM photos WHERE photo_id = ANY (:photo_ids::bigint[]) GROUP BY site_id) AS votes
    USING (site_id)
ORDER BY v.rank::float8 / votes.count, site_id
LIMIT :count;

-- name: neighbours
SELECT CASE WHEN photo_a = :photo_id THEN photo_b ELSE photo_a END AS photo_id
FROM matches
WHERE photo_a = :photo_id OR photo_b = :photo_id
ORDER BY inliers DESC, 1
LIMIT :count;
