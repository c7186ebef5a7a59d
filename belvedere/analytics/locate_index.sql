-- name: editions
-- A row's xmin changes each time that it is written, even with the same digest.
SELECT site_id, concat(xmin, digest) AS edition FROM publications ORDER BY site_id;

-- name: embeddings
-- A thousand photos a row: Python takes longer over a row than over its bytes.
SELECT string_agg(int8send(photo_id), '') AS photo_ids, string_agg(embedding, '') AS embeddings
FROM (
    SELECT o.photo_id, d.embedding, row_number() OVER () / 1000 AS block
    FROM outcomes o
    JOIN photos p USING (photo_id)
    JOIN descriptions d USING (picture_id)
    WHERE o.site_id = :site_id AND o.status NOT IN ('copy', 'featureless') AND p.excluded IS NULL
) AS numbered
GROUP BY block;
