-- name: editions
-- A row's xmin changes each time that it is written, even with the same digest.
SELECT site_id, concat(xmin, digest) AS edition FROM publications ORDER BY site_id;

-- name: embeddings
-- A thousand photos a row: Python takes longer over a row than over its bytes. Only ids are grouped, so
-- that the embeddings are never sorted.
WITH block AS (
    SELECT array_agg(photo_id) AS photo_ids, array_agg(picture_id) AS picture_ids
    FROM (
        SELECT photo_id, picture_id, row_number() OVER (ORDER BY picture_id) / 1000 AS number
        FROM outcomes o
        JOIN photos p USING (photo_id)
        WHERE o.site_id = :site_id AND o.status NOT IN ('copy', 'featureless') AND p.excluded IS NULL
    ) AS numbered
    GROUP BY number
)
SELECT packed.*
FROM block, LATERAL (
    SELECT string_agg(int8send(photo_id), '') AS photo_ids, string_agg(embedding, '') AS embeddings
    FROM unnest(photo_ids, picture_ids) AS member (photo_id, picture_id)
    JOIN descriptions USING (picture_id)
    HAVING count(*) > 0
) AS packed;
