-- name: sources
SELECT source_id, address, site_id, site, photo_count AS photos
FROM belvedere.sources JOIN sites ON name = site
WHERE site_id = :site_id
ORDER BY source_id;

-- name: delete
-- Its photos go with it. Their files are left to the next load, since another source may list them too.
DELETE FROM sources WHERE source_id = :source_id;
