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

-- The angle from -180 up to 180 that points the same way.
CREATE OR REPLACE FUNCTION belvedere_private.signed_deg(angle_deg float8) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN angle_deg - 360 * floor((angle_deg + 180) / 360);

-- A corner of an outline. Its longitude runs on past 180 degrees, so that a shape on the antimeridian stays small.
CREATE OR REPLACE FUNCTION belvedere_private.on_side_of(centre geometry, corner geometry) RETURNS geometry
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ST_Point(ST_X(centre) + belvedere_private.signed_deg(ST_X(corner) - ST_X(centre)), ST_Y(corner), 4326);
