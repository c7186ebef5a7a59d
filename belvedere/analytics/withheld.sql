-- name: circle
-- The polygon's sides, not its corners, touch the circle.
SELECT ST_Multi(ST_MakePolygon(ST_MakeLine(
    ST_Project(ST_Point(:longitude, :latitude, 4326)::geography, :radius_m / cos(pi() / 64), corner % 64 * pi() / 32)::geometry
    ORDER BY corner
))) AS area
FROM generate_series(0, 64) corner;

-- name: union
SELECT ST_Multi(ST_Union(shape)) AS area, bool_and(ST_Area(shape) > 0) AS has_surface,
    ST_MakeEnvelope(-180, -90, 180, 90, 4326) ~ ST_Collect(shape) AS in_degrees
FROM unnest(:polygons::text[]) AS polygon,
    ST_MakeValid(ST_Force2D(ST_GeomFromGeoJSON(polygon)), 'method=structure') AS shape;

-- name: add
-- Edges are drawn straight in degrees, but stored as great circles. In pieces of 0.01 degrees, the two differ by
-- centimetres. An outline that jumps across the antimeridian is meant the short way round, and stays as it is.
INSERT INTO withheld_areas (name, reason, area)
SELECT :name, :reason, (
    SELECT ST_Collect(CASE WHEN ST_XMax(geom) - ST_XMin(geom) > 180 THEN geom ELSE ST_Segmentize(geom, 0.01) END)
    FROM ST_Dump(:area::geometry)
)
WHERE NOT EXISTS (SELECT FROM withheld_areas WHERE lower(name) = lower(:name));

-- name: lift
DELETE FROM withheld_areas WHERE lower(name) = lower(:name);

-- name: sites_with_photos_in
SELECT t.site_id, t.name, count(*) AS photo_count
FROM photo_places p
JOIN sites t USING (site_id)
JOIN withheld_areas w ON ST_Intersects(w.area, p.place)
WHERE lower(w.name) = lower(:name) AND outcome <> 'copy'
GROUP BY t.site_id
ORDER BY t.site_id;

-- name: mark_pending
-- The next refresh then matches the newly chosen canonical views against each other. The row stays, since `locate`
-- searches the sites that have one.
UPDATE publications SET digest = '' WHERE site_id = :site_id;
