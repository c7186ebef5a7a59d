-- name: any
SELECT 1 FROM forgotten LIMIT 1;

-- name: arrivals
SELECT DISTINCT picture_id
FROM listed
WHERE picture_id IS NOT NULL AND NOT EXISTS (SELECT FROM photos WHERE picture_id = listed.picture_id);

-- name: thumbnails
SELECT picture_id, thumbnail FROM pictures WHERE picture_id = ANY (:picture_ids::bigint[]);

-- name: drop
-- A photo that had to be read to be recognised is known by its name from then on, and is not read again.
WITH arrivals AS MATERIALIZED (
    SELECT picture_id, picture_marks(content_hash, working_copy) AS marks
    FROM pictures
    WHERE picture_id = ANY (:arrivals::bigint[])
), marked AS (
    SELECT place, picture_id, photo_marks(sites.name, sources.address, source_ref) AS own,
           photographer_mark(realm, coalesce(account, lower(photographer))) || marks AS others
    FROM listed
    JOIN sources USING (source_id)
    JOIN sites USING (site_id)
    LEFT JOIN arrivals USING (picture_id)
    WHERE site_id = :site_id
), hits AS (
    SELECT DISTINCT place, picture_id, own
    FROM marked, unnest(own || others) AS mark
    WHERE mark IN (SELECT digest FROM forgotten) OR picture_id = ANY (:copies::bigint[])
), remembered AS (
    INSERT INTO forgotten SELECT unnest(own) FROM hits WHERE picture_id IS NOT NULL ORDER BY 1 ON CONFLICT DO NOTHING
), dropped AS (
    DELETE FROM listed WHERE place IN (SELECT place FROM hits) RETURNING 1
)
SELECT count(*) FROM dropped;
