-- name: rated_pictures
-- One row for each rated picture that is in play, through its posed photo if it has one.
SELECT picture_id, content_hash, rated.rating,
       (array_agg(photo_id ORDER BY outcome IS DISTINCT FROM 'posed', photo_id))[1] AS photo_id,
       (array_agg(site_id ORDER BY outcome IS DISTINCT FROM 'posed', photo_id))[1] AS site_id,
       array_agg(coalesce(original_id, photo_id)) AS originals,
       array_remove(array_agg(photographer_id), NULL) AS photographers
FROM (SELECT content_hash, avg(rating) AS rating FROM ratings GROUP BY content_hash) AS rated
JOIN pictures USING (content_hash)
JOIN descriptions USING (picture_id)
JOIN known_photos USING (picture_id)
WHERE excluded IS NULL
GROUP BY picture_id, content_hash, rated.rating
ORDER BY site_id, photo_id;

-- name: live_held_out
SELECT content_hash, score FROM held_out_scores JOIN viewnets USING (version) WHERE is_live;

-- name: thumbnails
SELECT thumbnail
FROM unnest(:picture_ids::bigint[]) WITH ORDINALITY AS wanted (picture_id, place)
JOIN pictures USING (picture_id)
ORDER BY place;

-- name: add_version
INSERT INTO viewnets (backbone, uses_pose, rated_photos, spearman, rmse, accuracy,
                      last_photo_id, weights, backbone_weights)
VALUES (:backbone, :uses_pose, :rated_photos, :spearman, :rmse, :accuracy,
        :last_photo_id, :weights, :backbone_weights)
RETURNING version;
