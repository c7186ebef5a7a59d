-- name: drop_outdated
-- Pairs and progress go with the descriptions that they were made from.
DELETE FROM descriptions
WHERE settings <> :settings AND picture_id IN (SELECT picture_id FROM photos WHERE site_id = :site_id);

-- name: pending
SELECT DISTINCT picture_id
FROM photos
WHERE site_id = :site_id AND excluded IS NULL
    AND NOT EXISTS (SELECT FROM descriptions WHERE descriptions.picture_id = photos.picture_id)
ORDER BY picture_id;

-- name: working_copies
SELECT working_copy FROM pictures WHERE picture_id = ANY(:picture_ids) ORDER BY picture_id;

-- name: store
INSERT INTO descriptions (picture_id, settings, embedding, craft, feature_count, features)
VALUES (:picture_id, :settings, :embedding, :craft, :feature_count, :features)
ON CONFLICT DO NOTHING;
