-- name: set_search_path
-- PostGIS may be in any schema.
SELECT set_config('search_path', concat_ws(', ', 'belvedere_private, belvedere', (
    SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'postgis'
)), false);

-- name: installed
SELECT version_num, sql_digest FROM belvedere_private.alembic_version, belvedere_private.installation;

-- name: lock
SELECT pg_advisory_xact_lock(hashtextextended('belvedere upgrade', 0));

-- name: create_schemas
CREATE SCHEMA IF NOT EXISTS belvedere_private;
CREATE SCHEMA IF NOT EXISTS belvedere;
CREATE TABLE IF NOT EXISTS belvedere_private.installation (release text NOT NULL, sql_digest bytea NOT NULL);

-- name: record
INSERT INTO belvedere_private.installation VALUES (:release, :sql_digest);
