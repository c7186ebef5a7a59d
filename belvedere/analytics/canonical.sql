-- name: clear
WITH counts AS (DELETE FROM canonical_counts WHERE site_id = :site_id)
DELETE FROM canonical_views WHERE site_id = :site_id;

-- name: add_views
INSERT INTO canonical_views (site_id, photo_id, pagerank, photo_count, photographer_count, rank)
SELECT :site_id, photo_id, pagerank, photo_count,
    CASE WHEN (SELECT counts_photographers(:site_id)) THEN supporters END, rank
FROM unnest(:photo_ids::bigint[], :pageranks::float8[], :photo_counts::integer[], :supporters::integer[])
    WITH ORDINALITY AS v (photo_id, pagerank, photo_count, supporters, rank);

-- name: add_counts
INSERT INTO canonical_counts (site_id, photo_count, distinct_count, canonical_count)
VALUES (:site_id, :photo_count, :distinct_count, :canonical_count);
