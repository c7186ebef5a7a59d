-- name: hand_on
-- A file whose metadata was edited is a new picture with the old one's pixels. It inherits what cannot be
-- computed again. The old picture keeps its ratings only while some photo still has it.
-- Gives the edits where the old picture's row can go on as the new one's: only this site knows either.
WITH departed AS MATERIALIZED (
    SELECT picture_id, content_hash, focal_35mm, sha256(working_copy) AS pixels,
           EXISTS (SELECT FROM photos WHERE picture_id = p.picture_id AND site_id <> :site_id)
               OR EXISTS (SELECT FROM listed WHERE picture_id = p.picture_id) AS stays
    FROM pictures AS p
    WHERE picture_id IN (
        SELECT picture_id FROM photos AS held
        WHERE site_id = :site_id AND picture_id IS NOT NULL
          AND NOT EXISTS (SELECT FROM listed WHERE (source_ref, picture_id) = (held.source_ref, held.picture_id))
    )
), arrived AS MATERIALIZED (
    SELECT picture_id, content_hash, focal_35mm, sha256(working_copy) AS pixels
    FROM (SELECT picture_id FROM listed EXCEPT SELECT picture_id FROM photos WHERE site_id = :site_id) AS new
    JOIN pictures USING (picture_id)
    WHERE EXISTS (SELECT FROM departed)
), edits AS (
    SELECT DISTINCT ON (departed.picture_id)
           departed.picture_id, departed.content_hash, stays,
           arrived.picture_id AS new_id, arrived.content_hash AS new_hash,
           departed.focal_35mm IS NOT DISTINCT FROM arrived.focal_35mm AS same_lens
    FROM departed JOIN arrived USING (pixels)
    ORDER BY departed.picture_id, arrived.picture_id
), rated AS (
    INSERT INTO ratings (content_hash, rater, rating, rated_at, site_id, photo_id)
    SELECT DISTINCT ON (new_hash, rater) new_hash, rater, rating, rated_at, site_id, photo_id
    FROM ratings JOIN edits USING (content_hash)
    ORDER BY new_hash, rater, rated_at DESC
    ON CONFLICT (content_hash, rater) DO UPDATE SET (rating, rated_at) = (excluded.rating, excluded.rated_at)
    WHERE excluded.rated_at > ratings.rated_at
), unrated AS (
    DELETE FROM ratings USING edits WHERE ratings.content_hash = edits.content_hash AND NOT stays
), held_out AS (
    INSERT INTO held_out_scores (version, content_hash, score)
    SELECT version, new_hash, score FROM held_out_scores JOIN edits USING (content_hash)
    ON CONFLICT DO NOTHING
), posed AS (
    INSERT INTO imported_poses (site_id, picture_id, model, rotation, centre, focal_35mm, principal_px, distortion)
    SELECT site_id, new_id, model, rotation, centre, focal_35mm, principal_px, distortion
    FROM imported_poses JOIN edits USING (picture_id)
    WHERE site_id = :site_id
    ON CONFLICT DO NOTHING
)
SELECT DISTINCT ON (new_id) picture_id, new_id, new_hash
FROM edits AS e
WHERE same_lens AND NOT stays
  AND NOT EXISTS (SELECT FROM files WHERE picture_id = e.picture_id AND site_id <> :site_id)
  AND NOT EXISTS (SELECT FROM files WHERE picture_id = new_id AND site_id <> :site_id)
  AND NOT EXISTS (SELECT FROM photos WHERE picture_id = new_id)
  AND NOT EXISTS (SELECT FROM descriptions WHERE picture_id = new_id)
ORDER BY new_id, picture_id;

-- name: free_hashes
-- The new rows are left as orphans, under hashes that no file has.
UPDATE pictures SET content_hash = content_hash || int8send(picture_id) WHERE picture_id = ANY(:new_ids);

-- name: keep_rows
-- Features, pairs and the cameras of scenes hang on the old row.
WITH edits AS (
    SELECT * FROM unnest(:old_ids::bigint[], :new_ids::bigint[], :hashes::bytea[]) AS edit (old_id, new_id, hash)
), relisted AS (
    UPDATE listed SET picture_id = old_id FROM edits WHERE picture_id = new_id
), refiled AS (
    UPDATE files SET picture_id = old_id FROM edits WHERE site_id = :site_id AND picture_id = new_id
)
UPDATE pictures SET content_hash = hash FROM edits WHERE picture_id = old_id;
