-- name: clear
WITH old_outcomes AS (DELETE FROM outcomes WHERE site_id = :site_id),
    old_matches AS (DELETE FROM matches WHERE site_id = :site_id)
DELETE FROM models WHERE site_id = :site_id;

-- name: take_facts_from_copies
-- A photo's own facts come first, but a time beats a bare date, and the first upload is nearest to the visit.
-- A licence and a page are never taken from a copy that names another author.
WITH members AS (
    SELECT kept.original_id, p.*, row_number() OVER ranked AS rank,
        first_value(photographer_id) OVER ranked AS author
    FROM (
        SELECT DISTINCT original_id, member
        FROM outcomes, unnest(ARRAY[original_id, photo_id]) AS member
        WHERE site_id = :site_id AND original_id IS NOT NULL
    ) AS kept
    JOIN photos p ON p.photo_id = member
    WINDOW ranked AS (PARTITION BY original_id ORDER BY photographer_id IS NULL, member <> original_id, uploaded_at, source_ref)
), best AS (
    SELECT original_id, min(author),
        (array_agg(taken_at ORDER BY if_timed(taken_at) IS NULL, taken_at IS NULL, photo_id <> original_id, rank))[1],
        min(uploaded_at),
        (array_agg(tagged_location ORDER BY tagged_location IS NULL, photo_id <> original_id, rank))[1],
        (array_agg(licence ORDER BY licence IS NULL, rank) FILTER (WHERE coalesce(photographer_id = author, true)))[1],
        (array_agg(page_url ORDER BY page_url IS NULL, rank) FILTER (WHERE coalesce(photographer_id = author, true)))[1]
    FROM members
    GROUP BY original_id
)
UPDATE outcomes
SET (best_photographer_id, best_taken_at, best_uploaded_at, best_tag, best_licence, best_page_url)
    = (author, taken_at, uploaded_at, tag, licence, page_url)
FROM best AS best (photo_id, author, taken_at, uploaded_at, tag, licence, page_url)
WHERE outcomes.photo_id = best.photo_id;

-- name: tags
SELECT picture_id, ST_X(tag) AS east_m, ST_Y(tag) AS north_m
FROM known_photos JOIN sites USING (site_id), to_frame(sites.location, tagged_location) AS tag
WHERE site_id = :site_id AND outcome <> 'copy' AND tag IS NOT NULL;

-- name: add_model
INSERT INTO models (site_id, accuracy_m, reason, subject_x, subject_y, subject_radius, scene)
VALUES (:site_id, :accuracy_m, :reason, :subject_x, :subject_y, :subject_radius, :scene)
RETURNING model_id;

-- name: settle_poses
WITH located AS (
    UPDATE poses SET location = from_frame(sites.location, x, y)
    FROM sites, models
    WHERE poses.site_id = :site_id AND sites.site_id = :site_id
        AND models.model_id = poses.model_id AND accuracy_m IS NOT NULL
)
UPDATE outcomes SET status = 'posed', reason = NULL
WHERE status <> 'copy' AND photo_id = ANY (ARRAY(SELECT photo_id FROM poses WHERE site_id = :site_id));
