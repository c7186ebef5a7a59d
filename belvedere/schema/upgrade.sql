-- name: set_search_path
-- PostGIS may be in any schema.
SELECT set_config('search_path', concat_ws(', ', :schemas::text, (
    SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'postgis'
)), false);

-- name: was_installed
SELECT tablename FROM pg_tables WHERE schemaname = 'belvedere_private' AND tablename = 'alembic_version';

-- name: installed
SELECT version_num AS revision, coalesce(release, '') AS release, sql_digest
FROM belvedere_private.alembic_version
LEFT JOIN belvedere_private.installation ON true;

-- name: lock
SELECT pg_advisory_xact_lock(hashtextextended('belvedere upgrade', 0));

-- name: lay_ground
-- IF NOT EXISTS would still need the right to create schemas, which an administrator may have kept back.
DO $$
BEGIN
    IF to_regnamespace('belvedere_private') IS NULL THEN CREATE SCHEMA belvedere_private; END IF;
    IF to_regnamespace('belvedere') IS NULL THEN CREATE SCHEMA belvedere; END IF;
END
$$;
CREATE TABLE IF NOT EXISTS belvedere_private.installation (
    release text NOT NULL,
    sql_digest bytea NOT NULL,
    objects text[] NOT NULL
);

-- name: loaded
SELECT sql_digest, objects FROM belvedere_private.installation;

-- name: record
INSERT INTO belvedere_private.installation VALUES (:release, :digest, :objects);
