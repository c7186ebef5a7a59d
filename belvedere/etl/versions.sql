-- name: retire_others
WITH dropped AS (DELETE FROM backbone_vectors WHERE version <> :version)
UPDATE viewnets SET is_live = false WHERE is_live AND version <> :version;

-- name: scored_sites
SELECT site_id FROM sites WHERE EXISTS (SELECT FROM scores WHERE scores.site_id = sites.site_id) ORDER BY site_id;
