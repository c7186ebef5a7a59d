-- name: site
SELECT asked_location::text, radius_m, category, max_downloads, loaded_digest,
       ST_Y(coalesce(asked_location, location)) AS latitude,
       ST_X(coalesce(asked_location, location)) AS longitude
FROM sites
WHERE site_id = :site_id;

-- name: sources
SELECT source_id, kind, address FROM sources WHERE site_id = :site_id ORDER BY source_id;

-- name: count_photos
SELECT count(*) FROM photos WHERE site_id = :site_id AND excluded IS DISTINCT FROM 'withdrawn';

-- name: start
-- Statistics know nothing of a site that was loaded a moment ago, and a nested loop over it is quadratic.
SET enable_nestloop = off;
SET jit = off;
SET work_mem = '64MB';
CREATE TEMPORARY TABLE listed (
    place integer, source_id bigint, precedence integer, realm text,
    -- A Listing.
    source_ref text, address text, version text, account text, photographer text,
    latitude float8, longitude float8, taken_at timestamp, utc_offset interval, uploaded_at timestamptz,
    title text, licence text, page_url text, note text, problem text,
    url text, category_depth integer, away_m float8,
    turn integer,  -- To be downloaded.
    -- What reading its file gave.
    picture_id bigint, out_of_reach boolean DEFAULT false
);

-- name: finish
DROP TABLE listed;
RESET enable_nestloop;
RESET jit;
RESET work_mem;

-- name: adopt_files
-- A table of tags may lie far from the folder that it describes. A row whose file was never found means
-- the one listed file whose path ends in the row's, or whose path from its source's folder on ends the row's.
WITH meant AS (
    SELECT stray.place, min(found.address) AS address
    FROM listed AS stray
    JOIN listed AS found
      ON lower(split_part(found.address, '/', -1)) = lower(split_part(stray.address, '/', -1))
    JOIN sources ON sources.source_id = found.source_id,
    LATERAL (SELECT substr(found.address, length(regexp_replace(sources.address, '[^/]*$', '')))) AS own (ending)
    WHERE stray.address IS NOT NULL AND stray.version IS NULL AND found.version IS NOT NULL
      AND (lower(right(found.address, length(stray.address) + 1)) = lower('/' || stray.address)
           OR starts_with(found.address, sources.address || '/')
              AND lower(right(stray.address, length(own.ending))) = lower(own.ending))
      AND found.source_id <> stray.source_id
      AND NOT EXISTS (
          SELECT FROM photos
          WHERE site_id = :site_id AND source_ref = stray.source_ref AND picture_id IS NOT NULL
      )
    GROUP BY stray.place
    HAVING count(DISTINCT found.address) = 1
)
UPDATE listed SET source_ref = meant.address, address = meant.address FROM meant WHERE listed.place = meant.place;

-- name: any_repeat
SELECT 1 FROM listed HAVING count(*) > count(DISTINCT source_ref COLLATE "C");

-- name: tell_namesakes_apart
-- Two tables may each count from 1. One id in two sources is one photo only if nothing speaks against it.
UPDATE listed AS later
SET source_ref = later.source_ref || ' in ' || sources.address
FROM listed AS earlier, sources
WHERE earlier.source_ref = later.source_ref AND earlier.source_id < later.source_id
  AND later.address IS DISTINCT FROM later.source_ref AND later.source_ref NOT LIKE '/%'
  AND later.realm = 'files' AND sources.source_id = later.source_id
  AND (earlier.realm, coalesce(earlier.account, earlier.photographer), earlier.latitude, earlier.longitude)
      <> (later.realm, coalesce(later.account, later.photographer), later.latitude, later.longitude);

-- name: merge_repeats
-- Each value comes from the first row that has it: tables before folders, and newer sources before older.
-- The photo belongs to the source that ranks last, so that a table of tags leaves a folder its photos.
WITH repeats AS (
    DELETE FROM listed
    WHERE source_ref IN (SELECT source_ref FROM listed GROUP BY source_ref HAVING count(*) > 1)
    RETURNING *
), ranked AS (
    SELECT *, row_number() OVER (ORDER BY precedence DESC, source_id DESC, place) AS rank,
           coalesce(account, photographer) IS NULL AS anonymous
    FROM repeats
), merged AS (
    INSERT INTO listed
    SELECT min(place), (array_agg(source_id ORDER BY rank DESC))[1], min(precedence),
           (array_agg(realm ORDER BY anonymous, rank))[1],
           source_ref, (array_agg(address ORDER BY version IS NULL, url IS NOT NULL, rank))[1],
           (array_agg(version ORDER BY version IS NULL, url IS NOT NULL, rank))[1],
           (array_agg(account ORDER BY anonymous, rank))[1],
           (array_agg(photographer ORDER BY anonymous, rank))[1],
           (array_agg(latitude ORDER BY latitude IS NULL, rank))[1],
           (array_agg(longitude ORDER BY latitude IS NULL, rank))[1],
           (array_agg(taken_at ORDER BY taken_at IS NULL, rank))[1],
           (array_agg(utc_offset ORDER BY taken_at IS NULL, rank))[1],
           (array_agg(uploaded_at ORDER BY uploaded_at IS NULL, rank))[1],
           (array_agg(title ORDER BY title IS NULL, rank))[1],
           (array_agg(licence ORDER BY licence IS NULL, rank))[1],
           (array_agg(page_url ORDER BY page_url IS NULL, rank))[1],
           nullif(concat_ws(' ', string_agg(DISTINCT note, ' '), CASE
               WHEN count(*) > count(DISTINCT source_id) THEN 'Listed ' || count(*) || ' times, counted once.'
           END), ''),
           min(problem),
           (array_agg(url ORDER BY version IS NULL, url IS NOT NULL, rank))[1], min(category_depth), min(away_m)
    FROM ranked
    GROUP BY source_ref
    RETURNING 1
)
SELECT (SELECT count(*) FROM repeats) - (SELECT count(*) FROM merged) AS removed;

-- name: fill_from_files
-- A file's own values count where its source has none.
UPDATE listed AS l
SET picture_id = f.picture_id,
    problem = f.problem,
    out_of_reach = f.version IS NULL,
    photographer = CASE WHEN l.account IS NULL THEN coalesce(l.photographer, f.photographer)
                        ELSE l.photographer END,
    licence = coalesce(l.licence, f.licence),
    latitude = coalesce(l.latitude, f.latitude),
    longitude = coalesce(l.longitude, f.longitude),
    taken_at = coalesce(l.taken_at, f.taken_at),
    utc_offset = CASE WHEN l.taken_at IS NULL THEN f.utc_offset ELSE l.utc_offset END,
    note = nullif(concat_ws(' ', l.note, nullif(f.note, l.note)), '')
FROM files AS f
WHERE f.site_id = :site_id AND f.address = l.address AND l.version IS NOT NULL;

-- name: follow_moves
-- A picture that has left one name and turned up under a new one is the same photo, and keeps its id.
WITH arrived AS (
    SELECT source_ref, picture_id, row_number() OVER (PARTITION BY picture_id ORDER BY source_ref) AS turn
    FROM listed AS l
    WHERE picture_id IS NOT NULL
      AND NOT EXISTS (SELECT FROM photos AS p WHERE p.site_id = :site_id AND p.source_ref = l.source_ref)
), departed AS (
    SELECT photo_id, picture_id, row_number() OVER (PARTITION BY picture_id ORDER BY source_ref) AS turn
    FROM photos AS p
    WHERE site_id = :site_id AND picture_id IS NOT NULL
      AND NOT EXISTS (SELECT FROM listed AS l WHERE l.source_ref = p.source_ref)
)
UPDATE photos
SET source_ref = arrived.source_ref
FROM departed JOIN arrived USING (picture_id, turn)
WHERE photos.photo_id = departed.photo_id;

-- name: losses
-- A photo is lost if it is no longer listed or its file is out of reach, unless another holds its picture.
SELECT p.source_id, count(*) AS held,
       count(*) FILTER (
           WHERE (l.source_ref IS NULL
                  OR p.picture_id IS NOT NULL AND l.url IS NULL AND (l.version IS NULL OR l.out_of_reach))
             AND kept.picture_id IS NULL
       ) AS lost
FROM photos AS p
LEFT JOIN listed AS l USING (source_ref)
LEFT JOIN (SELECT DISTINCT picture_id FROM listed) AS kept ON kept.picture_id = p.picture_id
WHERE p.site_id = :site_id AND p.excluded IS DISTINCT FROM 'withdrawn'
GROUP BY p.source_id;

-- name: add_photographers
INSERT INTO photographers (source, account, name)
SELECT realm, account, name
FROM (
    SELECT realm, coalesce(account, lower(photographer)) AS account,
           coalesce(min(photographer COLLATE "C"), min(account COLLATE "C")) AS name
    FROM listed
    WHERE coalesce(account, photographer) IS NOT NULL
    GROUP BY 1, 2
) AS named
WHERE NOT EXISTS (SELECT FROM photographers AS known WHERE (known.source, known.account) = (realm, named.account))
ORDER BY realm, account
ON CONFLICT DO NOTHING;

-- name: withdraw
UPDATE photos AS p
SET excluded = 'withdrawn', reason = 'It is no longer in its source.'
WHERE site_id = :site_id AND excluded IS DISTINCT FROM 'withdrawn'
  AND NOT EXISTS (SELECT FROM listed AS l WHERE l.source_ref = p.source_ref);

-- name: upsert_photos
WITH placed AS (
    SELECT l.*, site.time_zone, ST_Point(longitude, latitude, 4326) AS tag,
           -- Null within the radius, and for a photo without a tag.
           CASE WHEN NOT ST_DWithin(ST_Point(longitude, latitude, 4326)::geography, centre, site.radius_m)
                THEN ST_Distance(ST_Point(longitude, latitude, 4326)::geography, centre) END AS far_m
    FROM listed AS l,
         (SELECT *, location::geography AS centre FROM sites WHERE site_id = :site_id OFFSET 0) AS site
    OFFSET 0
), wanted AS (
    SELECT source_id, source_ref, picture_id, photographer_id,
           -- The site's clock says nothing of a photo from far away, which keeps its own.
           coalesce(CASE WHEN far_m IS NULL
                         THEN (taken_at - utc_offset) AT TIME ZONE 'UTC' AT TIME ZONE time_zone END,
                    taken_at) AS taken_at,
           uploaded_at, tag, title, licence, page_url,
           CASE WHEN far_m IS NOT NULL THEN 'too_far'
                WHEN problem IS NOT NULL THEN 'unreadable'
                WHEN picture_id IS NULL THEN 'no_picture' END AS excluded,
           nullif(concat_ws(' ',
               'Tagged ' || CASE WHEN far_m < 1000 THEN round(far_m) || ' m'
                                 ELSE round(far_m::numeric / 1000, 1) || ' km' END
                         || ' from the centre, beyond the radius.',
               problem,
               CASE WHEN problem IS NOT NULL THEN NULL
                    WHEN address IS NULL AND url IS NOT NULL THEN
                        CASE WHEN far_m IS NULL THEN 'Not among the photos chosen for download.' END
                    WHEN address IS NULL THEN 'A row without a picture.'
                    WHEN version IS NULL THEN 'Its file was not found.' END,
               note), '') AS reason
    FROM placed
    LEFT JOIN photographers AS who
           ON who.source = realm AND who.account = coalesce(placed.account, lower(photographer))
)
MERGE INTO photos AS p
USING wanted AS w ON p.site_id = :site_id AND p.source_ref = w.source_ref
WHEN MATCHED AND (p.source_id, p.picture_id, p.photographer_id, p.taken_at, p.uploaded_at, p.tagged_location,
                  p.title, p.licence, p.page_url, p.excluded, p.reason)
    IS DISTINCT FROM (w.source_id, w.picture_id, w.photographer_id, w.taken_at, w.uploaded_at, w.tag,
                      w.title, w.licence, w.page_url, w.excluded, w.reason) THEN
    UPDATE SET (source_id, picture_id, photographer_id, taken_at, uploaded_at, tagged_location,
                title, licence, page_url, excluded, reason)
             = (w.source_id, w.picture_id, w.photographer_id, w.taken_at, w.uploaded_at, w.tag,
                w.title, w.licence, w.page_url, w.excluded, w.reason)
WHEN NOT MATCHED THEN
    INSERT (site_id, source_ref, source_id, picture_id, photographer_id, taken_at, uploaded_at,
            tagged_location, title, licence, page_url, excluded, reason)
    VALUES (:site_id, w.source_ref, w.source_id, w.picture_id, w.photographer_id, w.taken_at, w.uploaded_at,
            w.tag, w.title, w.licence, w.page_url, w.excluded, w.reason);

-- name: drop_files
DELETE FROM files AS f
WHERE site_id = :site_id
  AND NOT EXISTS (SELECT FROM listed AS l WHERE l.address = f.address AND l.version IS NOT NULL);

-- name: set_digest
-- While a file is out of reach, the next load must try it again.
UPDATE sites
SET loaded_digest = CASE
    WHEN NOT EXISTS (SELECT FROM files WHERE site_id = :site_id AND version IS NULL) THEN :digest::bytea END
WHERE site_id = :site_id;
