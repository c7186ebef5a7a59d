-- name: sources
SELECT source_id, address, site_id, name AS site,
       (SELECT count(*) FROM photos WHERE (site_id, source_id) = (sources.site_id, sources.source_id)) AS photos
FROM sources JOIN sites USING (site_id)
WHERE site_id = :site_id
ORDER BY source_id;

-- name: delete
-- Its photos go with it. Their files are left to the next load, since another source may list them too.
DELETE FROM sources WHERE source_id = :source_id;
