-- name: sites
SELECT
    site_id, name, refreshed_at, now() - refreshed_at AS age,
    last_run.status AS last_status, last_ended.error,
    -- A refresh holds its site's lock, and loses it when it dies.
    site_lock(site_id) IN (
        SELECT classid::bigint << 32 | objid::bigint
        FROM pg_locks
        WHERE locktype = 'advisory' AND granted
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    ) AS is_refreshing,
    last_run.settings <> settings_digest(site_id) OR publications.digest = '' AS has_changed,
    coalesce(photos, 0) AS photos, coalesce(posed, 0) AS posed,
    coalesce(in_play, 0) - coalesce(settled, 0) AS pending, coalesce(left_out, 0) AS left_out,
    (SELECT count(*) FROM belvedere.viewpoints WHERE site = sites.name) AS viewpoints
FROM sites
LEFT JOIN publications USING (site_id)
-- Counting the two tables apart is faster than joining them, as belvedere.photos does.
LEFT JOIN (
    SELECT
        site_id, count(*) AS photos,
        count(*) FILTER (WHERE excluded IS NULL) AS in_play,
        count(*) FILTER (WHERE excluded <> 'no_picture') AS left_out
    FROM photos
    GROUP BY site_id
) AS loaded USING (site_id)
LEFT JOIN (
    SELECT site_id, count(*) AS settled, count(*) FILTER (WHERE status = 'posed') AS posed
    FROM outcomes
    WHERE NOT EXISTS (SELECT FROM photos WHERE photo_id = outcomes.photo_id AND excluded IS NOT NULL)
    GROUP BY site_id
) AS published USING (site_id)
LEFT JOIN LATERAL (
    SELECT status, settings FROM runs WHERE site_id = sites.site_id ORDER BY run_id DESC LIMIT 1
) AS last_run ON true
LEFT JOIN LATERAL (
    SELECT error FROM runs WHERE site_id = sites.site_id AND status <> 'running' ORDER BY run_id DESC LIMIT 1
) AS last_ended ON true
ORDER BY name;
