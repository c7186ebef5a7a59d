-- name: quoted_names
SELECT quote_ident(current_database()) AS database, extnamespace::regnamespace::text AS postgis_schema
FROM pg_extension
WHERE extname = 'postgis';

-- name: listening_port
SELECT current_setting('port')::integer AS port WHERE current_setting('listen_addresses') <> '';

-- name: other_work
SELECT pid
FROM pg_stat_activity
WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()
    AND (state <> 'idle' OR pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory'));
