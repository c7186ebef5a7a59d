-- name: embeddings
SELECT picture_id, embedding FROM descriptions WHERE picture_id = ANY(:picture_ids) ORDER BY picture_id;

-- name: create_tried
CREATE TEMPORARY TABLE tried (LIKE pairs);

-- name: keep_tried
-- Another site's refresh may have tried the same pictures meanwhile.
INSERT INTO pairs SELECT * FROM tried ON CONFLICT DO NOTHING;
DROP TABLE tried;

-- name: mark_matched
INSERT INTO progress (site_id, picture_id, state) SELECT :site_id, unnest(:picture_ids::bigint[]), 'matched';
