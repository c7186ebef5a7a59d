-- name: tags
SELECT photo_id, ST_X(tag) AS east_m, ST_Y(tag) AS north_m
FROM photos JOIN sites USING (site_id), to_frame(sites.location, tagged_location) AS tag
WHERE site_id = :site_id AND excluded IS NULL AND tag IS NOT NULL;

-- name: clear
WITH old_outcomes AS (DELETE FROM outcomes WHERE site_id = :site_id),
    old_matches AS (DELETE FROM matches WHERE site_id = :site_id)
DELETE FROM models WHERE site_id = :site_id;

-- name: add_model
INSERT INTO models (site_id, accuracy_m, reason, subject_x, subject_y, subject_radius, scene)
VALUES (:site_id, :accuracy_m, :reason, :subject_x, :subject_y, :subject_radius, :scene)
RETURNING model_id;

-- name: locate_poses
UPDATE poses SET location = from_frame(sites.location, x, y)
FROM sites, models
WHERE poses.site_id = :site_id AND sites.site_id = :site_id
    AND models.model_id = poses.model_id AND accuracy_m IS NOT NULL;
