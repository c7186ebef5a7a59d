-- name: refreshing_sites
-- A refresh holds its site's advisory lock, and loses it when it dies.
SELECT objid::bigint
FROM pg_locks
WHERE locktype = 'advisory' AND granted AND classid = hashtext('belvedere.site')::oid
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database());

-- name: sites
SELECT
    site_id, name, refreshed_at, now() - refreshed_at AS age,
    last_run.status AS last_status, last_ended.error,
    coalesce(photos, 0) AS photos, coalesce(posed, 0) AS posed,
    coalesce(pending, 0) AS pending, coalesce(left_out, 0) AS left_out,
    (SELECT count(*) FROM belvedere.viewpoints WHERE site = sites.name) AS viewpoints
FROM sites
LEFT JOIN (
    SELECT
        site AS name, count(*) AS photos,
        count(*) FILTER (WHERE status = 'posed') AS posed,
        count(*) FILTER (WHERE status = 'pending') AS pending,
        count(*) FILTER (WHERE status IN ('withdrawn', 'too_far', 'unreadable')) AS left_out
    FROM belvedere.photos
    GROUP BY site
) AS counts USING (name)
LEFT JOIN LATERAL (
    SELECT status FROM runs WHERE site_id = sites.site_id ORDER BY run_id DESC LIMIT 1
) AS last_run ON true
LEFT JOIN LATERAL (
    SELECT error FROM runs WHERE site_id = sites.site_id AND status <> 'running' ORDER BY run_id DESC LIMIT 1
) AS last_ended ON true
ORDER BY name;
