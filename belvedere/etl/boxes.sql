-- name: unseen
SELECT DISTINCT picture_id
FROM photos
WHERE site_id = :site_id AND excluded IS NULL
    AND NOT EXISTS (SELECT FROM feature_maps WHERE feature_maps.picture_id = photos.picture_id)
ORDER BY picture_id;

-- name: thumbnail
SELECT thumbnail FROM pictures WHERE picture_id = :picture_id;

-- name: store_map
-- Another site's refresh may have stored it meanwhile.
INSERT INTO feature_maps (picture_id, channel_sums, feature_map) VALUES (:picture_id, :sums, :map)
ON CONFLICT DO NOTHING;

-- name: sums
SELECT channel_sums
FROM feature_maps
WHERE picture_id IN (SELECT picture_id FROM photos WHERE site_id = :site_id AND excluded IS NULL)
ORDER BY picture_id;

-- name: drop_outdated
DELETE FROM object_boxes WHERE site_id = :site_id AND channels <> :channels::integer[];

-- name: unboxed
SELECT DISTINCT picture_id, width, height
FROM photos
JOIN pictures USING (picture_id)
LEFT JOIN object_boxes USING (site_id, picture_id)
WHERE site_id = :site_id AND excluded IS NULL AND channels IS NULL;

-- name: map
SELECT feature_map FROM feature_maps WHERE picture_id = :picture_id;

-- name: boxes
SELECT picture_id, left_px, top_px, right_px, bottom_px FROM object_boxes WHERE site_id = :site_id;
