-- name: sites
SELECT site_id, name, ST_Y(location) AS latitude, ST_X(location) AS longitude
FROM sites t
ORDER BY EXISTS (SELECT FROM viewpoints v WHERE v.site_id = t.site_id) DESC, lower(name), name;

-- name: defining_photos
SELECT site_id, coalesce(
    (SELECT photo_id FROM belvedere.canonical_views WHERE site = t.name ORDER BY shows_landmark DESC, rank LIMIT 1),
    (SELECT best_photo_id FROM belvedere.viewpoints WHERE site = t.name ORDER BY rank LIMIT 1)
) AS photo_id
FROM sites t
WHERE site_id = ANY (:site_ids::bigint[]);

-- name: runs
SELECT * FROM belvedere.runs WHERE site = :site ORDER BY run_id DESC LIMIT :count;

-- name: rating_count
SELECT count(DISTINCT content_sha256) FROM belvedere.ratings WHERE in_play;

-- name: moment
SELECT pg_current_snapshot()::text AS snapshot;
