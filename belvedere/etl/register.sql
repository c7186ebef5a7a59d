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
    radius_m = coalesce(:radius_m, radius_m)
WHERE name = :name AND num_nonnulls(:latitude::float8, :radius_m::float8) > 0;

-- name: add_source
INSERT INTO sources (site_id, kind, address)
SELECT site_id, :kind, :address FROM sites WHERE name = :name
ON CONFLICT DO NOTHING;
