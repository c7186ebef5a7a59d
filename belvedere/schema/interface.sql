-- name: drop_statements
-- The newest first, since they build on the older.
SELECT statement
FROM (
    SELECT oid, 'DROP VIEW ' || oid::regclass AS statement
    FROM pg_class
    WHERE relkind = 'v' AND relnamespace::regnamespace || '.' || relname = ANY(:names)
    UNION ALL
    SELECT oid, 'DROP FUNCTION ' || oid::regprocedure
    FROM pg_proc
    WHERE pronamespace::regnamespace || '.' || proname = ANY(:names)
) AS objects
ORDER BY oid DESC;

-- name: foreign_dependents
WITH dependencies AS (
    SELECT
        (pg_identify_object_as_address(classid, objid, 0)).object_names AS dependent,
        (pg_identify_object_as_address(refclassid, refobjid, 0)).object_names AS needed
    FROM pg_depend
    WHERE deptype = 'n' AND classid IN ('pg_rewrite'::regclass, 'pg_proc'::regclass)
)
SELECT DISTINCT array_to_string(dependent[1:2], '.')
FROM dependencies
WHERE array_to_string(needed, '.') = ANY(:names) AND array_to_string(dependent[1:2], '.') <> ALL(:names)
ORDER BY 1;
