-- A site's frame is in metres east and north of its centre. Going by distance and bearing keeps it true
-- near the poles and across the antimeridian.

CREATE OR REPLACE FUNCTION belvedere_private.to_frame(centre geometry, location geometry) RETURNS geometry
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ST_Rotate(
    ST_Point(0, ST_Distance(centre::geography, location::geography)),
    -coalesce(ST_Azimuth(centre::geography, location::geography), 0)
);

CREATE OR REPLACE FUNCTION belvedere_private.from_frame(centre geometry, east_m float8, north_m float8)
RETURNS geometry
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ST_Project(centre::geography, sqrt(east_m ^ 2 + north_m ^ 2), atan2(east_m, north_m))::geometry;
