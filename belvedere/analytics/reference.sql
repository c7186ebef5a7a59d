-- name: columns
SELECT relname, obj_description(pg_class.oid, 'pg_class'),
    attname, format_type(atttypid, atttypmod), col_description(pg_class.oid, attnum)
FROM pg_class
JOIN pg_attribute ON attrelid = pg_class.oid
WHERE relnamespace = 'belvedere'::regnamespace AND relkind = 'v' AND attnum > 0
ORDER BY relname, attnum;

-- name: functions
SELECT proname AS name, pg_get_function_arguments(oid) AS arguments, pg_get_function_result(oid) AS result,
    obj_description(oid, 'pg_proc') AS comment
FROM pg_proc
WHERE pronamespace = 'belvedere'::regnamespace
ORDER BY 1, 2;
