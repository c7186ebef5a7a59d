-- name: try_lock
SELECT pg_try_advisory_lock(site_lock(:site_id)) AS locked;

-- name: lock
SELECT pg_advisory_lock(site_lock(:site_id));

-- name: unlock
SELECT pg_advisory_unlock(site_lock(:site_id));

-- name: start
-- With the lock in hand, a run that still seems to be running was killed.
WITH killed AS (UPDATE runs SET status = 'interrupted' WHERE site_id = :site_id AND status = 'running')
INSERT INTO runs (site_id, settings) VALUES (:site_id, settings_digest(:site_id)) RETURNING run_id;

-- name: add_stage
INSERT INTO run_stages (run_id, stage, seconds, counts) VALUES (:run_id, :stage, :seconds, :counts);

-- name: finish
WITH finished AS (
    UPDATE runs SET finished_at = clock_timestamp(), status = :status, error = :error
    WHERE run_id = :run_id
    RETURNING site_id, status, finished_at
)
UPDATE sites SET refreshed_at = finished_at FROM finished WHERE sites.site_id = finished.site_id AND status = 'ok';
