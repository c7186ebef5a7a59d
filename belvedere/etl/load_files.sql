-- These queries read the temporary table `listed`, which load.sql creates.

-- name: count_pictures
SELECT count(version) FROM listed WHERE url IS NULL;

-- name: pending_files
SELECT source_id, address, version
FROM listed AS l
WHERE version IS NOT NULL AND url IS NULL AND NOT EXISTS (
    SELECT FROM files AS f WHERE f.site_id = :site_id AND f.address = l.address AND f.version = l.version
)
ORDER BY place;

-- name: picture_with_hash
SELECT picture_id FROM pictures WHERE content_hash = :content_hash;

-- name: add_picture
INSERT INTO pictures (content_hash, width, height, focal_35mm, working_copy, thumbnail)
VALUES (:content_hash, :width, :height, :focal_35mm, :working_copy, :thumbnail)
ON CONFLICT DO NOTHING;

-- name: record_file
INSERT INTO files (site_id, address, version, picture_id, problem,
                   photographer, licence, latitude, longitude, taken_at, utc_offset, note)
VALUES (:site_id, :address, :version, (SELECT picture_id FROM pictures WHERE content_hash = :content_hash),
        :problem, :photographer, :licence, :latitude, :longitude, :taken_at, :utc_offset, :note)
ON CONFLICT (site_id, address) DO UPDATE
SET (version, picture_id, problem, photographer, licence, latitude, longitude, taken_at, utc_offset, note)
  = (EXCLUDED.version, EXCLUDED.picture_id, EXCLUDED.problem, EXCLUDED.photographer, EXCLUDED.licence,
     EXCLUDED.latitude, EXCLUDED.longitude, EXCLUDED.taken_at, EXCLUDED.utc_offset, EXCLUDED.note);
