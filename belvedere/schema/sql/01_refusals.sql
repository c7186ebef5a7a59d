-- A value, or else an error: an argument that means nothing must not look like an answer without rows.
CREATE OR REPLACE FUNCTION belvedere_private.checked(value anyelement, is_valid boolean, complaint text)
RETURNS anyelement
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
AS $$
BEGIN
    IF NOT is_valid THEN RAISE invalid_parameter_value USING MESSAGE = complaint; END IF;
    RETURN value;
END
$$;
