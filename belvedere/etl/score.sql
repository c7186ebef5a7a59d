-- name: live_version
SELECT version, weights, last_photo_id, backbone_weights IS NOT NULL AS has_backbone
FROM viewnets
WHERE is_live;

-- name: site_inputs
-- The photos to score. Offsets are from the subject of the site's largest model, for the cameras that
-- share its frame: any other model's axes mean something else.
WITH main AS (
    SELECT models.model_id, accuracy_m, subject_x, subject_y
    FROM models JOIN poses USING (model_id)
    WHERE models.site_id = :site_id
    GROUP BY models.model_id
    ORDER BY count(*) DESC, min(photo_id)
    LIMIT 1
)
SELECT photos.photo_id, picture_id, embedding, craft, roll_deg, subject_in_frame, frame_filled,
       x - main.subject_x AS x, y - main.subject_y AS y, z
FROM photos
JOIN descriptions USING (picture_id)
LEFT JOIN poses USING (photo_id)
LEFT JOIN main
    ON poses.model_id = main.model_id OR (poses.location IS NOT NULL AND main.accuracy_m IS NOT NULL)
WHERE photos.site_id = :site_id AND excluded IS NULL
ORDER BY photos.photo_id;

-- name: pictures_without_vector
SELECT picture_id, thumbnail
FROM pictures
WHERE picture_id = ANY(:picture_ids)
  AND NOT EXISTS (
      SELECT FROM backbone_vectors known WHERE known.picture_id = pictures.picture_id AND version = :version
  );

-- name: store_vector
INSERT INTO backbone_vectors (version, picture_id, vector)
VALUES (:version, :picture_id, :vector)
ON CONFLICT DO NOTHING;

-- name: vectors
SELECT vector
FROM unnest(:picture_ids::bigint[]) WITH ORDINALITY AS wanted (picture_id, place)
JOIN backbone_vectors USING (picture_id)
WHERE version = :version
ORDER BY place;
