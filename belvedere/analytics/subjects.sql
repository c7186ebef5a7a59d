-- name: photos
SELECT b.photo_id, b.voter, b.photographer_id, c.model_id, c.subject_in_frame, ST_X(tag) AS tag_x, ST_Y(tag) AS tag_y
FROM ballots(:site_id) b
JOIN known_photos p USING (photo_id)
JOIN sites t USING (site_id)
LEFT JOIN poses c USING (photo_id)
CROSS JOIN to_frame(t.location, p.tagged_location) tag;

-- name: anchored_models
SELECT model_id, subject_x AS x, subject_y AS y, subject_radius + accuracy_m AS radius
FROM models
WHERE site_id = :site_id AND accuracy_m IS NOT NULL;

-- name: asked
SELECT ST_X(asked) AS x, ST_Y(asked) AS y
FROM sites, to_frame(location, asked_location) asked
WHERE site_id = :site_id AND location IS NOT NULL AND asked_location IS NOT NULL;

-- name: clear
WITH members AS (DELETE FROM subject_photos WHERE site_id = :site_id)
DELETE FROM subjects WHERE site_id = :site_id;

-- name: add
INSERT INTO subjects (site_id, rank, is_landmark, location, placed_by, photo_count, photographer_count)
SELECT site_id, :rank, :is_landmark, from_frame(location, :x, :y), :placed_by, :photo_count,
    CASE WHEN :by_person THEN :photographer_count END
FROM sites
WHERE site_id = :site_id;
