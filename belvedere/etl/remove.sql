-- name: name_and_photo_count
SELECT name, (SELECT count(*) FROM photos WHERE site_id = :site_id) FROM sites WHERE site_id = :site_id;

-- name: try_to_lock_site
SELECT pg_try_advisory_xact_lock(hashtext('belvedere.site'), :site_id::integer);

-- name: ratings_of_site_alone
-- Those given at the site or to its pictures, unless another site holds the picture too.
SELECT content_hash
FROM ratings
LEFT JOIN pictures USING (content_hash)
WHERE (ratings.site_id = :site_id OR picture_id IN (SELECT picture_id FROM photos WHERE site_id = :site_id))
    AND NOT EXISTS (SELECT FROM photos WHERE picture_id = pictures.picture_id AND site_id <> :site_id);

-- name: delete_orphan_pictures
-- A locked row is one that another refresh is about to refer to.
DELETE FROM pictures
WHERE picture_id IN (
    SELECT picture_id
    FROM pictures
    WHERE NOT EXISTS (SELECT FROM photos WHERE picture_id = pictures.picture_id)
        AND NOT EXISTS (SELECT FROM files WHERE picture_id = pictures.picture_id)
    FOR UPDATE SKIP LOCKED
);

-- name: delete_orphan_photographers
DELETE FROM photographers
WHERE photographer_id IN (
    SELECT photographer_id
    FROM photographers
    WHERE NOT EXISTS (SELECT FROM photos WHERE photographer_id = photographers.photographer_id)
    FOR UPDATE SKIP LOCKED
);
