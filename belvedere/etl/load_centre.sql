-- These queries read the temporary table `listed`, which load.sql creates.

-- name: current_centre
SELECT ST_Y(centre) AS latitude, ST_X(centre) AS longitude,
       asked_location IS NOT NULL AS is_asked,
       location = centre AND time_zone IS NOT NULL AS is_settled,
       centre IS NOT NULL AND EXISTS (
           SELECT FROM listed
           WHERE ST_DWithin(ST_Point(longitude, latitude, 4326)::geography, centre::geography, radius_m)
       ) AS holds_tags
FROM sites, coalesce(asked_location, location) AS centre
WHERE site_id = :site_id;

-- name: any_swapped_tag
SELECT 1
FROM sites, listed
WHERE site_id = :site_id AND CASE WHEN abs(longitude) <= 90 THEN
    ST_DWithin(ST_Point(latitude, longitude, 4326)::geography, asked_location::geography, radius_m) END
LIMIT 1;

-- name: densest_cluster
-- The median tag of the square with the most photographers, among four overlapping grids. Identical
-- coordinates are a pin dropped by hand and count once. Where authors are few or mostly unknown, tags count.
WITH pins AS (
    SELECT latitude, longitude, min(coalesce(account, photographer) COLLATE "C") AS who
    FROM (
        SELECT latitude, longitude, account, photographer
        FROM listed
        WHERE latitude IS NOT NULL
        ORDER BY hashtext(source_ref)
        LIMIT 50 * :sample_size
    ) AS drawn
    GROUP BY latitude, longitude
), tags AS (
    -- Everybody's first tags are sampled before anybody's later ones.
    SELECT latitude, longitude, who
    FROM pins, hashfloat8(latitude + longitude) AS lot
    ORDER BY CASE WHEN who IS NOT NULL THEN row_number() OVER (PARTITION BY who ORDER BY lot) ELSE 2 END, lot
    LIMIT :sample_size
), crowd AS (
    SELECT count(DISTINCT who) >= 3 AND 2 * count(who) >= count(*) AS counts_people FROM tags
), squares AS (
    SELECT array_agg(latitude) AS latitudes, array_agg(longitude) AS longitudes
    FROM tags, crowd, (VALUES (0, 0), (0, 0.5), (0.5, 0), (0.5, 0.5)) AS shift (x, y),
         floor(latitude * 111195 / :cluster_m + shift.y) AS band
    GROUP BY counts_people, shift.x, shift.y, band,
             floor(longitude * 111195 / :cluster_m * cosd(band * :cluster_m / 111195) + shift.x)
    ORDER BY CASE WHEN counts_people THEN count(DISTINCT who) END DESC, count(*) DESC,
             min(latitude), min(longitude), shift.x, shift.y
    LIMIT 1
)
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY latitude) AS latitude,
       percentile_cont(0.5) WITHIN GROUP (ORDER BY longitude) AS longitude
FROM squares, unnest(latitudes, longitudes) AS tag (latitude, longitude)
HAVING count(*) > 0;

-- name: set_centre
UPDATE sites
SET location = ST_Point(:longitude, :latitude, 4326), time_zone = nullif(:zone, '')
WHERE site_id = :site_id;
