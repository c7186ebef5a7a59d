-- name: lock
-- Two publishers of one site take turns.
SELECT FROM sites WHERE site_id = :site_id FOR NO KEY UPDATE;

-- name: pick
SELECT row_number() OVER (ORDER BY v.score DESC, v.rank) AS rank,
    v.score, v.mean_score, v.best_photo_id, v.photo_count, v.photographer_count, g.members
FROM gather_cells(:site_id, NULL, NULL, NULL, NULL, NULL) g, as_viewpoint(g.members, true) v
ORDER BY 1;

-- name: members
SELECT photo_id, viewpoint_id FROM viewpoint_photos JOIN viewpoints USING (viewpoint_id) WHERE site_id = :site_id;

-- name: clear
DELETE FROM viewpoints WHERE site_id = :site_id;

-- name: add
INSERT INTO viewpoints (viewpoint_id, site_id, rank, score, mean_score, best_photo_id, photo_count, photographer_count)
VALUES (
    coalesce(:viewpoint_id, nextval(pg_get_serial_sequence('viewpoints', 'viewpoint_id'))),
    :site_id, :rank, :score, :mean_score, :best_photo_id, :photo_count, :photographer_count
)
RETURNING viewpoint_id;
