-- name: real_site
SELECT FROM sites WHERE name NOT LIKE 'simulated-%';

-- name: unpublished
SELECT site_id FROM sites EXCEPT SELECT site_id FROM visit_spans ORDER BY 1;

-- name: foreign_keys
SELECT conrelid::regclass::text AS relation, conname AS name, pg_get_constraintdef(oid) AS definition
FROM pg_constraint
WHERE contype = 'f' AND conrelid::regclass::text IN ('photos', 'outcomes', 'scores', 'poses', 'matches');

-- name: sites
WITH added AS (
    INSERT INTO sites (site_id, name, location, time_zone, refreshed_at)
    SELECT n, 'simulated-' || lpad(n::text, 3, '0'), ST_Point(longitude, -50 + n * 37 % 115, 4326),
        'Etc/GMT' || to_char(-round(longitude / 15), 'FMSG90'), now()
    FROM generate_series(1, :sites::integer) AS n, LATERAL (SELECT -170 + 3.4 * n AS longitude) AS place
    RETURNING site_id, name
), fed AS (
    INSERT INTO sources (source_id, site_id, kind, address) SELECT site_id, site_id, 'table', name || '.csv' FROM added
)
INSERT INTO models (model_id, site_id, accuracy_m, subject_x, subject_y, subject_radius, scene)
SELECT site_id, site_id, 2, 0, 0, 15, '' FROM added;

-- name: photographers
INSERT INTO photographers (photographer_id, source, account, name)
SELECT n, 'files', n, 'Simulated photographer ' || n FROM generate_series(1, 50000) AS n;

-- name: pictures
INSERT INTO pictures (picture_id, content_hash, width, height, working_copy, thumbnail)
SELECT n, sha256(int4send(n)), 8, 6, :jpeg, :jpeg FROM generate_series(1, :sites::integer * :pictures) AS n;

-- name: draw
-- Pictures are taken from 20 spots, of which the first are the busiest; so are a fifth of the other rows, and the
-- rest lie up to 2.5 km away. A visit makes about three photos, within two hours.
CREATE TEMPORARY TABLE drawn ON COMMIT DROP AS
SELECT site_id, i, (site_id - 1) * :rows::integer + i + 1 AS photo_id,
    CASE WHEN i < :pictures THEN (site_id - 1) * :pictures + i + 1 END AS picture_id,
    1 + abs(hashint8(visit)) % 50000 AS photographer_id,
    timestamp '2015-01-01 06:00' + abs(hashint8(visit + 1e9::bigint)) % 3650 * interval '1 day'
        + (abs(hashint8(visit + 2e9::bigint)) % 14 + 2 * random()) * interval '1 hour' AS taken_at,
    distance * sind(bearing) + 4 * (random() - random()) AS x, distance * cosd(bearing) + 4 * (random() - random()) AS y,
    (bearing + 180 + 10 * random())::numeric % 360 AS yaw_deg, 1.5 + spot * 7 % 10 / 8.0 + random() AS score
FROM (
    SELECT *, CASE WHEN at_spot THEN spot * 137.5 ELSE 360 * random() END AS bearing,
        CASE WHEN at_spot THEN 50 + 8 * spot ELSE 250 + 2250 * random() ^ 2 END AS distance
    FROM (
        SELECT site_id, i, site_id * :rows + floor(random() * :rows / 3)::bigint AS visit,
            floor(20 * (i % :pictures / :pictures::float8) ^ 2)::integer AS spot, i < :pictures OR i % 5 = 0 AS at_spot
        FROM generate_series(1, :sites::integer) AS site_id, generate_series(0, :rows - 1) AS i
    ) AS numbered
) AS placed;

-- name: photos
INSERT INTO photos (
    photo_id, site_id, source_id, source_ref, picture_id, photographer_id, taken_at, tagged_location, licence, excluded
)
SELECT photo_id, site_id, site_id, 'simulated-' || photo_id, picture_id, photographer_id, taken_at,
    from_frame(location, x + 8 * (random() - random()), y + 8 * (random() - random())), 'CC0',
    CASE WHEN picture_id IS NULL THEN 'no_picture' END
FROM drawn JOIN sites USING (site_id)
ORDER BY photo_id;

-- name: results
WITH pictured AS (
    SELECT * FROM drawn WHERE picture_id IS NOT NULL
), judged AS (
    INSERT INTO outcomes (photo_id, site_id, status)
    SELECT photo_id, site_id, CASE WHEN mod(i, 2) = 0 THEN 'posed' ELSE 'matched' END FROM pictured
), scored AS (
    INSERT INTO scores (photo_id, site_id, score, model_version) SELECT photo_id, site_id, score, '0' FROM pictured
)
INSERT INTO poses (
    photo_id, site_id, model_id, x, y, z, location, yaw_deg, pitch_deg, roll_deg, focal_35mm, point_count,
    subject_in_frame, frame_filled
)
SELECT photo_id, site_id, site_id, x, y, 0, from_frame(location, x, y), yaw_deg, 10, 0, 28, 300, 0.9, 0.5
FROM pictured JOIN sites USING (site_id)
WHERE mod(i, 2) = 0;

-- name: matches
INSERT INTO matches (site_id, photo_a, photo_b, inliers)
SELECT site_id, least(photo_id, other), greatest(photo_id, other), 16 + 400 * random() ^ 3
FROM drawn, generate_series(1, :matches_each::integer) AS step,
    LATERAL (SELECT photo_id - i + (i + step) % :pictures AS other) AS pair
WHERE picture_id IS NOT NULL
ORDER BY 2, 3;

-- name: move_ids_on
SELECT setval(pg_get_serial_sequence(name || 's', name || '_id'), :sites::integer * :rows)
FROM unnest('{site,source,model,photographer,picture,photo}'::text[]) AS name;
