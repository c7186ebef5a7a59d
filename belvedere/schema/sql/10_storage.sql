-- Pictures, features and weights do not compress, so PostgreSQL is spared the attempt.

DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        SELECT format('ALTER TABLE %s ALTER %I SET STORAGE EXTERNAL', attrelid::regclass, attname)
        FROM pg_attribute
        JOIN pg_class ON pg_class.oid = attrelid
        WHERE relnamespace = 'belvedere_private'::regnamespace AND relkind = 'r'
            AND atttypid = 'bytea'::regtype AND attstorage <> 'e'
    LOOP
        EXECUTE statement;
    END LOOP;
END
$$;
