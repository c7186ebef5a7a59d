-- A reader is any role that was granted the schema belvedere, or the embedded server's own.
-- Views read the private tables with their owner's rights, so readers need none there.

DO $$
DECLARE
    reader regrole;
BEGIN
    FOR reader IN
        SELECT grantee FROM pg_namespace, aclexplode(nspacl)
        WHERE nspname = 'belvedere' AND grantee NOT IN (0, nspowner)
        UNION
        SELECT oid FROM pg_roles WHERE rolname = 'belvedere_reader' AND current_user = 'belvedere_owner'
    LOOP
        EXECUTE format('GRANT USAGE ON SCHEMA belvedere TO %s', reader);
        EXECUTE format('GRANT SELECT ON ALL TABLES IN SCHEMA belvedere TO %s', reader);
    END LOOP;
END
$$;
