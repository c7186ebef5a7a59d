-- name: pictures
-- Best first: of several copies, the first stands for all.
SELECT picture_id, feature_count, state,
    array_agg(photo_id ORDER BY tagged_location IS NULL, photographer_id IS NULL, source_ref) AS photo_ids
FROM photos
JOIN pictures USING (picture_id)
JOIN descriptions USING (picture_id)
LEFT JOIN progress USING (site_id, picture_id)
WHERE site_id = :site_id AND excluded IS NULL
GROUP BY picture_id, feature_count, state, width, height, content_hash
ORDER BY width * height DESC, every(tagged_location IS NULL), every(photographer_id IS NULL),
    feature_count DESC, content_hash;

-- name: pairs
SELECT picture_a, picture_b, inliers, is_copy
FROM pairs
WHERE picture_a IN (SELECT picture_id FROM photos WHERE site_id = :site_id AND excluded IS NULL)
    AND picture_b IN (SELECT picture_id FROM photos WHERE site_id = :site_id AND excluded IS NULL)
ORDER BY picture_a, picture_b;
