-- name: photos_named
-- Rows with the same `identity` are one photo in several sites. A file's name counts if nothing else fits.
SELECT photo_id AS id, source_ref || ' (' || sites.name || ')' AS label, is_exact,
       photo_marks('', sources.address, source_ref)::text AS identity
FROM photos
JOIN sources USING (site_id, source_id)
JOIN sites USING (site_id),
LATERAL (
    SELECT source_ref = :path OR :text IN ('id:' || photo_id, photo_id::text, source_ref, page_url) AS is_exact
) AS named
WHERE site_id = coalesce(:site_id, site_id) AND (
    is_exact OR lower(right(source_ref, length(:text) + 1)) = lower('/' || :text)
    OR sources.kind = 'commons' AND translate(:text, '_', ' ') IN (title, 'File:' || title)
)
ORDER BY photo_id;

-- name: photographers_named
SELECT photographer_id AS id, photographer_id AS identity, true AS is_exact,
       name || ' (' || source || CASE WHEN account = lower(name) THEN ')' ELSE ' ' || account || ')' END AS label
FROM photographers AS who
WHERE lower(:text) IN ('id:' || photographer_id, photographer_id::text, lower(name), lower(account))
  AND (:site_id::bigint IS NULL
       OR EXISTS (SELECT FROM photos WHERE photographer_id = who.photographer_id AND site_id = :site_id))
ORDER BY photographer_id;

-- name: photos_with_copies
WITH RECURSIVE named AS (
    SELECT photo_id, picture_id, source_ref, address
    FROM photos JOIN sources USING (site_id, source_id)
    WHERE photo_id = ANY(:photo_ids::bigint[]) OR photographer_id = ANY(:photographer_ids::bigint[])
), same AS (
    SELECT photo_id, picture_id FROM named
    UNION
    SELECT p.photo_id, p.picture_id
    FROM photos AS p
    JOIN sources USING (site_id, source_id)
    JOIN named ON named.source_ref = p.source_ref
              AND (named.address = sources.address OR p.source_ref ~ '^(/|https?://)')
), copies AS (
    SELECT picture_id FROM same WHERE picture_id IS NOT NULL
    UNION
    SELECT picture_a + picture_b - picture_id FROM copies JOIN pairs ON is_copy AND picture_id IN (picture_a, picture_b)
)
SELECT photo_id, picture_id, site_id, name AS site
FROM photos JOIN sites USING (site_id)
WHERE photo_id IN (SELECT photo_id FROM same UNION SELECT photo_id FROM photos JOIN copies USING (picture_id))
ORDER BY site_id, photo_id;

-- name: pictures_of_same_shape
SELECT picture_id
FROM pictures AS other
WHERE EXISTS (
    SELECT FROM (
        SELECT DISTINCT width::float8 / height AS shape FROM pictures WHERE picture_id = ANY(:picture_ids::bigint[])
    ) AS named
    WHERE abs(other.width / shape / other.height - 1) < 0.02  -- Sides are rounded to whole pixels.
);

-- name: holders
SELECT photo_id FROM photos WHERE picture_id = ANY(:picture_ids::bigint[]);

-- name: ratings
-- Also those of a picture that the photo had before it was changed or withdrawn.
SELECT content_hash
FROM ratings
WHERE content_hash IN (
    SELECT content_hash FROM ratings WHERE photo_id = ANY(:photo_ids::bigint[])
    UNION
    SELECT content_hash FROM photos JOIN pictures USING (picture_id) WHERE photo_id = ANY(:photo_ids::bigint[])
);

-- name: remember
INSERT INTO forgotten
SELECT unnest(photo_marks(sites.name, sources.address, source_ref))
FROM photos JOIN sources USING (site_id, source_id) JOIN sites USING (site_id)
WHERE photo_id = ANY(:photo_ids::bigint[])
UNION
SELECT unnest(picture_marks(content_hash, working_copy))
FROM photos JOIN pictures USING (picture_id)
WHERE photo_id = ANY(:photo_ids::bigint[])
UNION
SELECT unnest(:hashes::bytea[])
UNION
SELECT photographer_mark(source, account) FROM photographers WHERE photographer_id = ANY(:photographer_ids::bigint[])
ON CONFLICT DO NOTHING;

-- name: remember_fingerprints
INSERT INTO forgotten_fingerprints SELECT unnest(:fingerprints::bytea[]) ON CONFLICT DO NOTHING;

-- name: delete_ratings
WITH held_out AS (DELETE FROM held_out_scores WHERE content_hash IN (SELECT digest FROM forgotten))
DELETE FROM ratings WHERE content_hash = ANY(:hashes::bytea[]);

-- name: delete_photos
WITH deleted AS (DELETE FROM photos WHERE photo_id = ANY(:photo_ids::bigint[]) RETURNING site_id, source_ref)
DELETE FROM files USING deleted WHERE files.site_id = deleted.site_id AND address = source_ref;

-- name: delete_pictures
-- Features, pairs and all else that was found in a picture go with it.
DELETE FROM pictures
WHERE content_hash IN (SELECT digest FROM forgotten)
  AND NOT EXISTS (SELECT FROM photos WHERE picture_id = pictures.picture_id);
