-- name: landmark
SELECT l.*, EXISTS (SELECT FROM shots s WHERE s.site_id = l.site_id AND taken_at IS NOT NULL) AS has_dates
FROM landmarks l
WHERE site_id = :site_id;

-- name: published
SELECT v.*, ST_Y(v.location) AS latitude, ST_X(v.location) AS longitude, s.x, s.y, s.yaw_deg, ARRAY(
    SELECT m.photo_id FROM viewpoint_photos m WHERE m.viewpoint_id = v.viewpoint_id ORDER BY m.rank LIMIT :photos
) AS photo_ids
FROM belvedere.viewpoints v
JOIN shots s ON s.photo_id = v.best_photo_id
WHERE v.site = :site
ORDER BY v.rank;

-- name: filtered
-- As belvedere.top_viewpoints, which does not tell each group's photos.
SELECT v.site, v.viewpoint_id, row_number() OVER (ORDER BY v.score DESC, v.rank) AS rank,
    v.score, v.mean_score, v.photo_count, v.photographer_count, v.placed_by, v.accuracy_m, v.heading_deg, v.pitch_deg,
    v.focal_35mm, v.distance_m, v.relative_distance, v.around_deg, v.aim_deg,
    ST_Y(v.location) AS latitude, ST_X(v.location) AS longitude, s.x, s.y, s.yaw_deg,
    g.members[1:(:photos)] AS photo_ids
FROM sites t,
    gather_cells(t.site_id, NULL, season(t.name, :season::text), :hours::integer[], NULL, NULL) g,
    as_viewpoint(g.members, true) v
JOIN shots s ON s.photo_id = v.best_photo_id
WHERE t.name = :site
ORDER BY 3;

-- name: cells
SELECT cell_x, cell_y, max(score) AS score, sum(photo_count) AS photo_count
FROM grid(:site, months => season(:site, :season::text), hours => :hours::integer[])
GROUP BY cell_x, cell_y;

-- name: advice
SELECT viewpoint_id, best_light, best_hour, best_months, usual_light, is_crowded, is_hidden_gem
FROM (SELECT * FROM belvedere.best_times WHERE site = :site OFFSET 0) times
JOIN (SELECT * FROM belvedere.viewpoint_crowds WHERE site = :site OFFSET 0) crowds USING (viewpoint_id);
