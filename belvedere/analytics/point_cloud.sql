-- name: models
SELECT model_id, m.accuracy_m, count(*) AS photo_count, count(*) FILTER (WHERE s.placed_by = 'pose') AS shot_count
FROM models m
JOIN poses USING (model_id)
LEFT JOIN open_shots s USING (photo_id)
WHERE m.site_id = :site_id
GROUP BY model_id
ORDER BY shot_count DESC, photo_count DESC, model_id;

-- name: scene
SELECT scene, subject_x, subject_y, subject_radius FROM models WHERE model_id = :model_id;

-- name: cameras
SELECT photo_id, x, y, z, yaw_deg, pitch_deg, focal_35mm, score
FROM poses c
JOIN scores USING (photo_id)
WHERE model_id = :model_id AND NOT EXISTS (SELECT FROM withheld_photos w WHERE w.photo_id = c.photo_id)
ORDER BY score DESC, photo_id;
