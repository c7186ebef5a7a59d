-- name: any_withheld
SELECT 1 FROM withheld_areas LIMIT 1;

-- name: closed_places
-- Numbered from 0: those outside the region, or in a withheld area.
SELECT coalesce(array_agg(number - 1), '{}') AS numbers
FROM unnest(:latitudes::float8[], :longitudes::float8[]) WITH ORDINALITY AS tags (north, east, number),
    CAST(ST_Point(east, north, 4326) AS geography) AS place
WHERE NOT ST_DWithin(place, ST_Point(:longitude, :latitude, 4326)::geography, :within_m)
    OR EXISTS (SELECT FROM withheld_areas WHERE ST_Intersects(area, place));

-- name: site_at
-- A site that was put at this sight with this source, so that discovering twice adds nothing twice.
SELECT name
FROM sites
JOIN sources USING (site_id),
    ST_Distance(asked_location::geography, ST_Point(:longitude, :latitude, 4326)::geography) AS away_m
WHERE kind = :kind AND address = :address AND away_m <= :radius_m
ORDER BY away_m, site_id
LIMIT 1;
