-- name: published
SELECT * FROM belvedere.viewpoints WHERE site = (SELECT name FROM sites WHERE site_id = :site_id) ORDER BY rank;

-- name: published_members
SELECT viewpoint_id, array_agg(photo_id ORDER BY rank)
FROM viewpoint_photos
JOIN open_shots USING (photo_id)
WHERE site_id = :site_id
GROUP BY viewpoint_id;

-- name: cameras
SELECT s.photo_id, s.x, s.y, s.z, l.cell_size
FROM open_shots s
JOIN landmarks l USING (site_id)
WHERE site_id = :site_id AND placed_by = 'pose'
ORDER BY standing;

-- name: paper
-- Li, section III-D: the box around all cameras, cut into equal segments along x, y and z.
WITH camera AS (
    SELECT photo_id, standing,
        (x - min(x) OVER ()) / nullif(max(x) OVER () - min(x) OVER (), 0) AS x,
        (y - min(y) OVER ()) / nullif(max(y) OVER () - min(y) OVER (), 0) AS y,
        (z - min(z) OVER ()) / nullif(max(z) OVER () - min(z) OVER (), 0) AS z
    FROM open_shots
    WHERE site_id = :site_id AND placed_by = 'pose'
)
SELECT array_agg(photo_id ORDER BY standing) AS members
FROM camera
GROUP BY least(floor(x * :segments), :segments - 1), least(floor(y * :segments), :segments - 1),
    least(floor(z * :segments), :segments - 1);

-- name: describe
-- Li's equation 6, on photos.
SELECT * FROM as_viewpoint(:members::bigint[], false);
