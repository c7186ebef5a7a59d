-- name: published_sites
SELECT DISTINCT site_id FROM outcomes WHERE site_id = ANY(:site_ids::bigint[]) ORDER BY site_id;

-- name: mark_pending
-- The next refresh fills the places that were freed, and finishes whatever was pending before.
WITH unpublished AS (UPDATE publications SET digest = '' WHERE site_id = :site_id)
UPDATE sites SET loaded_digest = NULL WHERE site_id = :site_id;
