-- The grid. The published one, and one at any other resolution or time, run the same functions.

-- Li's equation 6 for one group of shots. With `one_vote_each`, a voter's shots share one vote: their mean.
CREATE OR REPLACE FUNCTION belvedere_private.tally(members bigint[], one_vote_each boolean)
RETURNS TABLE (score float8, mean_score float8, photo_count integer, photographer_count integer)
LANGUAGE sql STABLE ROWS 1
BEGIN ATOMIC
    -- Exact sums, so that the order of the rows cannot break a tie.
    SELECT sum(vote) / (count(*) + 1), avg(vote), sum(photos),
        CASE WHEN bool_or(known) OR bool_or(pooled) THEN count(DISTINCT photographer_id) END
    FROM (
        SELECT avg(s.score::numeric) AS vote, count(*) AS photos, s.photographer_id,
            s.photographer_id IS NOT NULL AS known, s.voter = 0 AS pooled
        FROM belvedere_private.shots s
        WHERE s.photo_id = ANY (members)
        GROUP BY s.voter, s.photographer_id, CASE WHEN NOT one_vote_each THEN s.photo_id END
    ) votes;
END;

-- The occupied cells, with their shots best first. Sectors of heading are counted from the direction of the
-- landmark, so that those who face it fall in the middle of one sector, not on the edge of two.
CREATE OR REPLACE FUNCTION belvedere_private.cells(
    of_site bigint, side float8, months integer[], hours integer[], since date, until date
) RETURNS TABLE (cell_x integer, cell_y integer, cell_z integer, sector integer, size float8, members bigint[])
LANGUAGE sql STABLE ROWS 100
BEGIN ATOMIC
    SELECT i, j, k, (round(belvedere_private.signed_deg(
            s.yaw_deg - atan2d(l.x - (i + 0.5) * d, l.y - (j + 0.5) * d)
        ) / 60)::integer + 6) % 6 AS heading_sector,
        d, array_agg(s.photo_id ORDER BY s.standing)
    FROM belvedere_private.open_shots s
    JOIN belvedere_private.landmarks l USING (site_id)
    CROSS JOIN LATERAL (
        SELECT coalesce(belvedere_private.checked(
            side, side >= l.cell_size / 100, 'cell_size must be at least a hundredth of landmarks.cell_size'
        ), l.cell_size) AS d
    ) chosen
    CROSS JOIN LATERAL (
        SELECT floor(s.x / d)::integer AS i, floor(s.y / d)::integer AS j, round(s.z / d)::integer AS k
    ) cell
    WHERE s.site_id = of_site
        AND (months IS NULL OR extract(month FROM s.taken_at)::integer = ANY (
            belvedere_private.checked(months, 1 <= ALL (months) AND 12 >= ALL (months), 'months run from 1 to 12')
        ))
        AND (hours IS NULL OR extract(hour FROM belvedere_private.if_timed(s.taken_at))::integer = ANY (
            belvedere_private.checked(hours, 0 <= ALL (hours) AND 23 >= ALL (hours), 'hours run from 0 to 23')
        ))
        AND (since IS NULL OR s.taken_at >= since)
        AND (until IS NULL OR s.taken_at < until + 1)
    GROUP BY i, j, k, heading_sector, d;
END;

CREATE OR REPLACE FUNCTION belvedere.grid(
    site text, cell_size float8 DEFAULT NULL, months integer[] DEFAULT NULL, hours integer[] DEFAULT NULL,
    since date DEFAULT NULL, until date DEFAULT NULL
) RETURNS TABLE (
    cell_x integer, cell_y integer, cell_z integer, sector integer, footprint geometry, score float8,
    mean_score float8, photo_count integer, photographer_count integer, best_photo_id bigint
)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT ROWS 100
BEGIN ATOMIC
    SELECT c.cell_x, c.cell_y, c.cell_z, c.sector,
        CASE WHEN l.on_earth THEN ST_MakePolygon(ST_MakeLine(ARRAY(
            SELECT belvedere_private.on_side_of(t.location, p)
            FROM (VALUES (0, 0), (1, 0), (1, 1), (0, 1), (0, 0)) corner (i, j),
                belvedere_private.from_frame(t.location, (c.cell_x + i) * c.size, (c.cell_y + j) * c.size) p
        ))) END,
        v.score, v.mean_score, v.photo_count, v.photographer_count, c.members[1]
    FROM belvedere_private.sites t
    JOIN belvedere_private.landmarks l USING (site_id),
        belvedere_private.cells(t.site_id, grid.cell_size, months, hours, since, until) c,
        belvedere_private.tally(c.members, true) v
    WHERE t.name = grid.site;
END;

COMMENT ON FUNCTION belvedere.grid IS
'A site''s grid_cells at another cell_size (metres where the site is on_earth; at least a hundredth of landmarks.cell_size), or from the photos taken in some months (1 to 12), hours (0 to 23, local clock) or dates (both ends included). Example: SELECT * FROM grid(''castle'', cell_size => 5, hours => ''{6,7,8}'')';

CREATE OR REPLACE FUNCTION belvedere.season(site text, season text) RETURNS integer[]
LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT
RETURN (
    SELECT array_agg((first_month + later + CASE WHEN ST_Y(t.location) < 0 THEN 6 ELSE 0 END - 1) % 12 + 1 ORDER BY later)
    FROM belvedere_private.sites t,
        (VALUES ('spring', 3), ('summer', 6), ('autumn', 9), ('fall', 9), ('winter', 12)) s (name, first_month),
        generate_series(0, 2) later
    WHERE t.name = site AND s.name = belvedere_private.checked(
        lower(season), season ~* '^(spring|summer|autumn|fall|winter)$', 'season is spring, summer, autumn or winter'
    )
);

COMMENT ON FUNCTION belvedere.season IS
'The months of spring, summer, autumn or winter in the site''s hemisphere. Example: SELECT * FROM grid(''castle'', months => season(''castle'', ''winter''))';

CREATE OR REPLACE VIEW belvedere.grid_cells AS
SELECT t.name AS site, g.cell_x, g.cell_y, g.cell_z, g.sector, g.footprint::geometry(Polygon, 4326),
    g.score, g.mean_score, g.photo_count, g.photographer_count, g.best_photo_id
FROM belvedere_private.sites t, belvedere.grid(t.name) g;

COMMENT ON VIEW belvedere.grid_cells IS 'How good the photos of the landmark are, by where they were taken and which way they face.';
COMMENT ON COLUMN belvedere.grid_cells.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.grid_cells.cell_x IS 'floor(x / landmarks.cell_size): cells east of the site''s centre, where it is on_earth.';
COMMENT ON COLUMN belvedere.grid_cells.cell_y IS 'floor(y / landmarks.cell_size): cells north of the site''s centre, where it is on_earth.';
COMMENT ON COLUMN belvedere.grid_cells.cell_z IS 'Cells above the level of the crowd.';
COMMENT ON COLUMN belvedere.grid_cells.sector IS 'The heading, in steps of 60 degrees clockwise from the landmark: 0 faces it. Null if unknown.';
COMMENT ON COLUMN belvedere.grid_cells.footprint IS 'The cell on the ground; null unless the site is on_earth.';
COMMENT ON COLUMN belvedere.grid_cells.score IS 'The sum of the votes over their number plus one, which favours crowds. A vote is one photographer''s mean score.';
COMMENT ON COLUMN belvedere.grid_cells.mean_score IS 'The plain mean of the votes, 1 to 4.';
COMMENT ON COLUMN belvedere.grid_cells.photo_count IS 'Distinct pictures taken in the cell.';
COMMENT ON COLUMN belvedere.grid_cells.photographer_count IS 'Known photographers of those; null where the site counts photos.';
COMMENT ON COLUMN belvedere.grid_cells.best_photo_id IS 'The cell''s best photo; a posed one, if it has any.';
