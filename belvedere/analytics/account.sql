-- name: statuses
SELECT status, count(*)
FROM belvedere.photos
WHERE site = (SELECT name FROM sites WHERE site_id = :site_id)
GROUP BY status;

-- name: remarks
SELECT reason, count(*) AS photos, min(source_ref) AS example
FROM photos
WHERE site_id = :site_id AND reason IS NOT NULL AND (excluded IS NULL OR excluded = 'unreadable')
GROUP BY reason
ORDER BY photos DESC, reason;

-- name: models
SELECT count(*) AS photos, accuracy_m, reason
FROM models JOIN poses USING (model_id)
WHERE models.site_id = :site_id
GROUP BY model_id
ORDER BY photos DESC, model_id;

-- name: last_run
SELECT name, extract(epoch FROM finished_at - started_at)::float8 AS seconds
FROM runs JOIN sites USING (site_id)
WHERE site_id = :site_id AND finished_at IS NOT NULL
ORDER BY run_id DESC
LIMIT 1;
