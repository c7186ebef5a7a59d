-- name: name_and_photo_count
SELECT name, (SELECT count(*) FROM photos WHERE site_id = :site_id) FROM sites WHERE site_id = :site_id;

-- name: try_to_lock_site
SELECT pg_try_advisory_xact_lock(site_lock(:site_id));

-- name: ratings_of_site_alone
-- Those given at the site or to its pictures, unless another site holds the picture too.
SELECT content_hash
FROM ratings
LEFT JOIN pictures USING (content_hash)
WHERE (ratings.site_id = :site_id OR picture_id IN (SELECT picture_id FROM photos WHERE site_id = :site_id))
    AND NOT EXISTS (SELECT FROM photos WHERE picture_id = pictures.picture_id AND site_id <> :site_id);

-- name: share_catalog
SELECT pg_advisory_xact_lock_shared(hashtextextended('belvedere: catalog', 0));

-- name: own_catalog
SELECT pg_advisory_xact_lock(hashtextextended('belvedere: catalog', 0));

-- name: end_progress
DELETE FROM progress
WHERE site_id = :site_id AND NOT EXISTS (
    SELECT FROM photos
    WHERE site_id = :site_id AND picture_id = progress.picture_id AND excluded IS DISTINCT FROM 'withdrawn'
);

-- name: strip_withdrawn
-- Whoever takes a photo off a service no longer wants it known where and when it was taken, either.
UPDATE photos
SET picture_id = NULL,
    tagged_location = CASE WHEN is_own THEN tagged_location END,
    taken_at = CASE WHEN is_own THEN taken_at END,
    title = CASE WHEN is_own THEN title END
FROM (SELECT source_id, kind IN ('folder', 'table') AS is_own FROM sources) AS source
WHERE site_id = :site_id AND photos.source_id = source.source_id AND excluded = 'withdrawn'
    AND (picture_id IS NOT NULL OR NOT is_own AND num_nonnulls(tagged_location, taken_at, title) > 0)
    AND NOT EXISTS (SELECT FROM outcomes WHERE photo_id = photos.photo_id);

-- name: delete_orphan_pictures
-- A picture with progress may be a camera of that site's published scenes.
DELETE FROM pictures
WHERE NOT EXISTS (SELECT FROM photos WHERE picture_id = pictures.picture_id)
    AND NOT EXISTS (SELECT FROM files WHERE picture_id = pictures.picture_id)
    AND NOT EXISTS (SELECT FROM progress WHERE picture_id = pictures.picture_id);

-- name: delete_orphan_photographers
DELETE FROM photographers
WHERE NOT EXISTS (SELECT FROM photos WHERE photographer_id = photographers.photographer_id);
