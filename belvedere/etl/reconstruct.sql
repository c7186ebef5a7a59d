-- name: scenes
SELECT scene FROM models WHERE site_id = :site_id ORDER BY model_id;

-- name: lenses
SELECT picture_id, focal_35mm FROM pictures WHERE picture_id = ANY(:picture_ids) ORDER BY picture_id;

-- name: matches
SELECT picture_a, picture_b, geometry
FROM pairs
WHERE inliers > 0 AND picture_a = ANY(:picture_ids) AND picture_b = ANY(:picture_ids)
ORDER BY picture_a, picture_b;

-- name: advance
UPDATE progress SET state = CASE WHEN picture_id = ANY(:built) THEN 'built' ELSE 'joined' END
WHERE site_id = :site_id AND (state = 'matched' OR state = 'joined' AND picture_id = ANY(:built));
