-- name: take_turns
-- Two registrations at once must not pick the same free name.
SELECT pg_advisory_xact_lock(hashtextextended('belvedere: register', 0));

-- name: site_with_source
SELECT name
FROM sites JOIN sources USING (site_id)
WHERE kind = :kind AND address = :address
ORDER BY name = :name DESC, site_id
LIMIT 1;

-- name: add_site
INSERT INTO sites (name) SELECT :name WHERE NOT EXISTS (SELECT FROM sites WHERE name = :name);

-- name: set_area
UPDATE sites
SET asked_location = coalesce(ST_Point(:longitude, :latitude, 4326), asked_location),
    radius_m = coalesce(:radius_m, radius_m),
    max_downloads = coalesce(:max_downloads, max_downloads),
    category = CASE WHEN :is_landmark THEN :category ELSE category END
WHERE name = :name AND num_nonnulls(:latitude::float8, :radius_m::float8, :max_downloads::integer) > 0;

-- name: area
SELECT ST_Y(centre) AS latitude, ST_X(centre) AS longitude, radius_m
FROM sites, coalesce(asked_location, location) AS centre
WHERE name = :name;

-- name: sources
SELECT kind, address FROM sources JOIN sites USING (site_id) WHERE name = :name;

-- name: add_source
INSERT INTO sources (site_id, kind, address)
SELECT site_id, :kind, :address FROM sites WHERE name = :name
ON CONFLICT DO NOTHING;
