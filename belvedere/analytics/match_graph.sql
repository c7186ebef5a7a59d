-- name: photos
SELECT string_agg(int8send(photo_id) || int8send(voter), '' ORDER BY content_hash, photo_id)
FROM ballots(:site_id) b
WHERE :with_withheld OR photo_id NOT IN (SELECT photo_id FROM withheld_photos WHERE site_id = :site_id);

-- name: edges
SELECT string_agg(int8send(photo_a) || int8send(photo_b) || int8send(inliers), '')
FROM matches
WHERE site_id = :site_id;
