-- What counts as a visit, and the hexagons in which visits are counted.

-- Unknown authors share visitor 0, since they may all be one person. A photo without a time of taking is dated by
-- its upload, which gives it neither an hour nor a weekday.
CREATE OR REPLACE VIEW belvedere_private.photo_days AS
SELECT site_id, photo_id, excluded, outcome, tagged_location, own_tag, coalesce(photographer_id, 0) AS visitor,
    coalesce(taken_at, uploaded_at AT TIME ZONE (
        SELECT coalesce(time_zone, 'UTC') FROM belvedere_private.sites t WHERE t.site_id = p.site_id
    ))::date AS day,
    date_part('hour', belvedere_private.if_timed(taken_at))::integer AS hour, taken_at IS NOT NULL AS is_taken
FROM belvedere_private.known_photos p;

CREATE OR REPLACE VIEW belvedere_private.visit_photos AS
SELECT *
FROM belvedere_private.photo_days
WHERE excluded IN ('no_picture', 'unreadable') OR excluded IS NULL AND outcome IS DISTINCT FROM 'copy';

CREATE OR REPLACE FUNCTION belvedere_private.clock(all_taken boolean, any_taken boolean) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN all_taken THEN 'taken' WHEN any_taken THEN 'mixed' WHEN NOT any_taken THEN 'uploaded' END;

-- 0 for the year that ends on the last day, 1 for the year before it, 2 for anything earlier and -1 for anything later.
CREATE OR REPLACE FUNCTION belvedere_private.years_back(day date, last_day date) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN day > last_day THEN -1 WHEN day > last_day - interval '1 year' THEN 0
    WHEN day > last_day - interval '2 years' THEN 1 ELSE 2
END;

-- Whether a record that begins on some day covers a period, so that another can be compared with it. A tenth may be
-- missing, since the first visit seldom falls on a period's first day.
CREATE OR REPLACE FUNCTION belvedere_private.is_covered(begins date, since timestamp, until timestamp) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN since <= until AND begins <= since + (until - since) / 10;

CREATE OR REPLACE FUNCTION belvedere_private.covers_year_before(begins date, last_day date) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN belvedere_private.is_covered(begins, last_day - interval '2 years', last_day - interval '1 year');

CREATE OR REPLACE FUNCTION belvedere_private.change_pct(now integer, before integer) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN round(1000 * (now - before)::float8 / nullif(before, 0)) / 10;

-- Hexagons stand on a corner. The one at (i, j) has its middle i half-widths east and j rows north of the centre.
CREATE OR REPLACE FUNCTION belvedere_private.hexagon(centre geometry, side_m float8, i integer, j integer)
RETURNS geometry
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ST_MakePolygon(ST_MakeLine(ARRAY(
    SELECT belvedere_private.on_side_of(centre, p)
    FROM (VALUES (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1), (0, 2)) corner (across, up),
        belvedere_private.from_frame(centre, (i + across) * side_m * sqrt(3) / 2, (3 * j + up) * side_m / 2) p
)));

CREATE OR REPLACE FUNCTION belvedere.hexagons(
    site text, side_m float8 DEFAULT NULL, since date DEFAULT NULL, until date DEFAULT NULL
) RETURNS TABLE (
    hexagon_x integer, hexagon_y integer, footprint geometry, clock text, photo_user_days integer,
    photographer_count integer, photo_count integer, latest_year_days integer, year_before_days integer
)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT SET work_mem = '64MB' ROWS 300
BEGIN ATOMIC
    SELECT h.i, h.j, belvedere_private.hexagon(t.location, chosen.side, h.i, h.j),
        h.clock, h.days, h.photographers, h.photos, h.latest,
        CASE WHEN belvedere_private.covers_year_before(greatest(since, s.trend_start), last) THEN h.before END
    FROM belvedere_private.sites t
    JOIN belvedere_private.visit_spans s USING (site_id)
    CROSS JOIN LATERAL (
        SELECT coalesce(belvedere_private.checked(side_m, side_m BETWEEN 1 AND 1e6, 'side_m must be from 1 to 1,000,000'),
            s.hexagon_side_m) AS side, least(until, s.trend_end) AS last
        OFFSET 0
    ) chosen
    CROSS JOIN LATERAL (
        SELECT i, j, belvedere_private.clock(bool_and(all_taken), bool_or(any_taken)) AS clock, count(*) AS days,
            count(DISTINCT nullif(visitor, 0)) AS photographers, sum(photos) AS photos,
            count(*) FILTER (WHERE belvedere_private.years_back(day, last) = 0) AS latest,
            count(*) FILTER (WHERE belvedere_private.years_back(day, last) = 1) AS before
        FROM (
            -- The middles are two lattices of rectangles, the even and the odd. The nearer one wins.
            SELECT CASE WHEN is_even THEN 2 * round(x) ELSE 2 * floor(x) + 1 END::integer AS i,
                CASE WHEN is_even THEN 2 * round(y) ELSE 2 * floor(y) + 1 END::integer AS j,
                visitor, day, count(*) AS photos, bool_and(is_taken) AS all_taken, bool_or(is_taken) AS any_taken
            FROM (
                SELECT visitor, day, is_taken, belvedere_private.to_frame(t.location, tagged_location) AS place
                FROM belvedere_private.visit_photos p
                WHERE p.site_id = t.site_id AND tagged_location IS NOT NULL
                    AND day BETWEEN coalesce(since, '-infinity') AND coalesce(until, 'infinity')
                OFFSET 0
            ) placed
            CROSS JOIN LATERAL (SELECT ST_X(place) / side / sqrt(3) AS x, ST_Y(place) / side / 3 AS y OFFSET 0) scaled
            CROSS JOIN LATERAL (SELECT abs(x - round(x)) + 3 * abs(y - round(y)) <= 1 AS is_even) nearer
            GROUP BY 1, 2, visitor, day
        ) visits
        GROUP BY i, j
    ) h
    WHERE t.name = hexagons.site AND t.location IS NOT NULL;
END;

COMMENT ON FUNCTION belvedere.hexagons IS
'A site''s visitors_by_hexagon, counted afresh at another size (from 1 m) or between two dates (both included). Example: SELECT * FROM hexagons(''mesa-verde'', side_m => 250, since => ''2018-01-01'')';
