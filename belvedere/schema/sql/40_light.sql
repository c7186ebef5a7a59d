-- Where the sun stood for each photo. Only the time of taking will do: an upload says nothing of the light.

-- The Astronomical Almanac's short formulas. OFFSET 0 keeps each step from being computed again wherever it is used.
CREATE OR REPLACE FUNCTION belvedere.sun_position(latitude float8, longitude float8, moment timestamptz)
RETURNS TABLE (elevation_deg float8, azimuth_deg float8, hour_angle_deg float8)
LANGUAGE sql IMMUTABLE PARALLEL SAFE ROWS 1
BEGIN ATOMIC
    SELECT degrees(atan2(meridian * cos(phi) + pole * sin(phi), sqrt(west * west + north * north))),
        180 + degrees(atan2(west, -north)), degrees(atan2(west, meridian))
    FROM (
        SELECT phi, meridian, west, pole, pole * cos(phi) - meridian * sin(phi) AS north
        FROM (
            SELECT radians(latitude) AS phi, sin(tilt) * sin(along) AS pole,
                cos(along) * cos(sidereal) + cos(tilt) * sin(along) * sin(sidereal) AS meridian,
                cos(along) * sin(sidereal) - cos(tilt) * sin(along) * cos(sidereal) AS west
            FROM (
                SELECT radians(23.439 - 0.0000004 * days) AS tilt,
                    radians(280.46061837 + 360.98564736629 * days + longitude) AS sidereal,
                    radians(280.460 + 0.9856474 * days + 1.915 * sin(radians(357.528 + 0.9856003 * days))
                        + 0.020 * sin(2 * radians(357.528 + 0.9856003 * days))) AS along
                FROM (SELECT date_part('epoch', moment - '2000-01-01 12:00+00') / 86400 AS days OFFSET 0) since_2000
                OFFSET 0
            ) ecliptic
            OFFSET 0
        ) equator
    ) horizon;
END;

COMMENT ON FUNCTION belvedere.sun_position IS
'The sun''s elevation above the horizon (without refraction), its azimuth clockwise from true north, and its hour angle: 0 at solar noon, and 15 degrees more each hour. Example: SELECT * FROM sun_position(48.8584, 2.2945, ''2024-06-21 21:00 Europe/Paris'')';

-- Photographers' usual limits for the blue and the golden hour. Midday is two hours either side of solar noon.
CREATE OR REPLACE FUNCTION belvedere_private.light(elevation_deg float8, hour_angle_deg float8) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN elevation_deg < -8 THEN 'night'
    WHEN elevation_deg < -4 THEN 'blue hour'
    WHEN elevation_deg < 6 THEN CASE WHEN hour_angle_deg < 0 THEN 'golden morning' ELSE 'golden evening' END
    WHEN hour_angle_deg < -30 THEN 'morning'
    WHEN hour_angle_deg <= 30 THEN 'midday'
    WHEN hour_angle_deg > 30 THEN 'afternoon'
END;

CREATE OR REPLACE VIEW belvedere.photo_light AS
SELECT t.name AS site, p.photo_id, p.taken_at,
    sun.elevation_deg AS sun_elevation_deg, sun.azimuth_deg AS sun_azimuth_deg,
    belvedere_private.light(sun.elevation_deg, sun.hour_angle_deg) AS light,
    seen.turn_deg AS sun_from_heading_deg,
    CASE
        WHEN sun.elevation_deg < -1 THEN NULL -- Refraction keeps the sun in sight until then.
        WHEN abs(seen.turn_deg) < 45 THEN 'back'
        WHEN abs(seen.turn_deg) <= 135 THEN 'side'
        WHEN abs(seen.turn_deg) > 135 THEN 'front'
    END AS lit_from
FROM belvedere_private.known_photos p
JOIN belvedere_private.sites t USING (site_id)
LEFT JOIN belvedere_private.poses c ON (c.site_id, c.photo_id) = (p.site_id, p.photo_id) AND c.location IS NOT NULL
CROSS JOIN LATERAL (SELECT coalesce(c.location, p.tagged_location, t.location) AS place) stood
CROSS JOIN belvedere.sun_position(ST_Y(place), ST_X(place), p.taken_at AT TIME ZONE t.time_zone) sun
CROSS JOIN LATERAL (SELECT belvedere_private.signed_deg(sun.azimuth_deg - c.yaw_deg) AS turn_deg) seen
WHERE belvedere_private.if_timed(p.taken_at) IS NOT NULL AND t.time_zone IS NOT NULL
    AND coalesce(p.excluded, '') NOT IN ('withdrawn', 'too_far');

COMMENT ON VIEW belvedere.photo_light IS 'The sun, for each photo whose time of taking is known, at a site that has a place on the Earth.';
COMMENT ON COLUMN belvedere.photo_light.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.photo_light.photo_id IS 'The photo.';
COMMENT ON COLUMN belvedere.photo_light.taken_at IS 'When it was taken, in the site''s time zone.';
COMMENT ON COLUMN belvedere.photo_light.sun_elevation_deg IS 'The sun''s height above the horizon.';
COMMENT ON COLUMN belvedere.photo_light.sun_azimuth_deg IS 'The sun''s direction, clockwise from true north.';
COMMENT ON COLUMN belvedere.photo_light.light IS 'night, blue hour (the sun 8 to 4 degrees below the horizon), golden morning or golden evening (up to 6 above), morning, midday (within two hours of solar noon) or afternoon.';
COMMENT ON COLUMN belvedere.photo_light.sun_from_heading_deg IS 'How far to the right of the camera''s heading the sun stood, -180 to 180. Null without a georeferenced pose.';
COMMENT ON COLUMN belvedere.photo_light.lit_from IS 'How the subject was lit: ''front'' (the sun behind the camera), ''side'' or ''back'' (into the sun). Null after sunset, or without a heading.';
