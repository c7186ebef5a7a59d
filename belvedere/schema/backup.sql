-- name: tables
SELECT
    relname::text AS name,
    array_agg(attname::text ORDER BY attnum) AS columns,
    bool_or(atttypid = 'bytea'::regtype) AS has_blobs
FROM pg_class
JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
WHERE relnamespace = 'belvedere_private'::regnamespace AND relkind = 'r' AND relname <> ALL(:bookkeeping)
GROUP BY relname
ORDER BY relname;

-- name: sequences
SELECT sequencename FROM pg_sequences WHERE schemaname = 'belvedere_private';

-- name: foreign_keys
SELECT
    format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS dropping,
    format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS adding
FROM pg_constraint
WHERE contype = 'f' AND connamespace = 'belvedere_private'::regnamespace
ORDER BY oid;

-- name: others_at_work
SELECT pid
FROM pg_locks
JOIN pg_database ON pg_database.oid = database
WHERE locktype = 'advisory' AND datname = current_database();
