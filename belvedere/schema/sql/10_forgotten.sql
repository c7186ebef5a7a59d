-- What `forgotten` knows a photo, a picture or a photographer by. Digests keep no name in the database.

-- A path or a URL means the same photo everywhere. An id does so only within its table, or its site.
CREATE OR REPLACE FUNCTION belvedere_private.photo_marks(site text, source text, source_ref text) RETURNS bytea[]
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE
    WHEN source_ref ~ '^(/|https?://)' THEN ARRAY[sha256(convert_to('photo ' || source_ref, 'UTF8'))]
    ELSE ARRAY[
        sha256(convert_to('site ' || lower(site) || chr(10) || source_ref, 'UTF8')),
        sha256(convert_to('source ' || source || chr(10) || source_ref, 'UTF8'))
    ]
END;

-- The working copy has no metadata, so it stays the same when a file is tagged anew.
CREATE OR REPLACE FUNCTION belvedere_private.picture_marks(content_hash bytea, working_copy bytea) RETURNS bytea[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY[content_hash, sha256(working_copy)];

CREATE OR REPLACE FUNCTION belvedere_private.photographer_mark(source text, account text) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE
RETURN sha256(convert_to('photographer ' || source || chr(10) || account, 'UTF8'));
