-- These queries read the temporary table `listed`, which load.sql creates.

-- name: any_url
SELECT 1 FROM listed WHERE url IS NOT NULL LIMIT 1;

-- name: rank
-- A picture that the site has keeps its place. Then come the landmark's category, from its top down, and the
-- nearest; a photographer's nth photo counts as n times as far away. Ties fall by lot, the same each night.
WITH measured AS (
    SELECT DISTINCT ON (address) place, address, category_depth,
           realm || ' ' || coalesce(account, lower(photographer), source_ref) AS who,
           coalesce(ST_Distance(ST_Point(longitude, latitude, 4326)::geography,
                                ST_Point(:longitude, :latitude, 4326)::geography), away_m, 0) AS distance_m
    FROM listed
    WHERE url IS NOT NULL AND version IS NOT NULL
    ORDER BY address, source_ref
), weighed AS (
    SELECT place, address, category_depth, (distance_m + :near_m) * row_number() OVER (
        PARTITION BY who ORDER BY category_depth, distance_m, md5(address)
    ) AS cost
    FROM measured
    WHERE distance_m <= (SELECT radius_m FROM sites WHERE site_id = :site_id)
), ranked AS (
    SELECT place, row_number() OVER (ORDER BY f.picture_id IS NULL, category_depth, cost, md5(w.address)) AS turn
    FROM weighed AS w
    LEFT JOIN files AS f ON f.site_id = :site_id AND f.address = w.address
)
UPDATE listed SET turn = ranked.turn FROM ranked WHERE listed.place = ranked.place AND ranked.turn <= :tries;

-- name: pending
-- What failed on an earlier night comes last, so that it cannot stand in the way of the rest.
SELECT source_id, address, version, url
FROM (
    SELECT l.*, f.address IS NOT NULL AS was_tried, f.version AS known_version
    FROM listed AS l
    LEFT JOIN files AS f ON f.site_id = :site_id AND f.address = l.address
    WHERE turn IS NOT NULL AND (f.version = l.version AND f.picture_id IS NULL) IS NOT TRUE
    ORDER BY turn
    LIMIT :limit
) AS chosen
WHERE known_version IS DISTINCT FROM version
ORDER BY source_id, was_tried, turn;

-- name: leave_the_rest
-- They stay as rows. A dead link keeps its file, which says why it has no picture.
WITH tried AS (
    SELECT l.address, turn, (f.version = l.version AND f.picture_id IS NULL) IS TRUE AS is_dead
    FROM listed AS l
    JOIN files AS f ON f.site_id = :site_id AND f.address = l.address
    WHERE turn IS NOT NULL
), kept AS (
    (SELECT address FROM tried WHERE NOT is_dead ORDER BY turn LIMIT :limit)
    UNION ALL
    SELECT address FROM tried WHERE is_dead
)
UPDATE listed AS l
SET address = NULL, version = NULL
WHERE url IS NOT NULL AND NOT EXISTS (SELECT FROM kept WHERE kept.address = l.address);
