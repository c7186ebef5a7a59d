-- From cells to viewpoints.

-- The cell with the best photo takes in every cell whose best photo shows the same view, and the rest go round
-- again. So no two groups show one view, and a spot that straddles a line of the grid keeps all of its votes.
CREATE OR REPLACE FUNCTION belvedere_private.gather_cells(
    of_site bigint, side float8, months integer[], hours integer[], since date, until date
) RETURNS TABLE (members bigint[])
LANGUAGE sql STABLE ROWS 20
BEGIN ATOMIC
    WITH RECURSIVE cell AS (
        SELECT s.standing, s.x, s.y, s.z, s.yaw_deg, c.members,
            -- A step of a third of the distance turns the landmark by 20 degrees, or resizes it by as much.
            greatest(c.size, s.distance / 3) AS reach
        FROM belvedere_private.cells(of_site, side, months, hours, since, until) c
        JOIN belvedere_private.open_shots s ON s.photo_id = c.members[1]
    ),
    round (standing, x, y, z, yaw_deg, reach, leader) AS (
        SELECT standing, x, y, z, yaw_deg, reach, NULL::integer FROM cell
        UNION ALL
        SELECT standing, x, y, z, yaw_deg, reach, CASE
            WHEN (x - first_value(x) OVER best) ^ 2 + (y - first_value(y) OVER best) ^ 2
                    + (z - first_value(z) OVER best) ^ 2 <= least(reach, first_value(reach) OVER best) ^ 2
                -- Turned by 40 degrees, a normal lens shows nothing of what it did.
                AND coalesce(abs(belvedere_private.signed_deg(yaw_deg - first_value(yaw_deg) OVER best)), 0) < 40
            THEN first_value(standing) OVER best
        END
        FROM round
        WHERE leader IS NULL
        WINDOW best AS (ORDER BY standing)
    )
    SELECT array_agg(s.photo_id ORDER BY s.standing)
    FROM round r
    JOIN cell c USING (standing)
    CROSS JOIN unnest(c.members) AS member
    JOIN belvedere_private.shots s ON s.photo_id = member
    WHERE r.leader IS NOT NULL
    GROUP BY r.leader;
END;

CREATE OR REPLACE VIEW belvedere.viewpoints AS
SELECT t.name AS site, v.viewpoint_id,
    (row_number() OVER (PARTITION BY t.name ORDER BY v.rank))::integer AS rank,
    v.score, v.mean_score, v.photo_count, v.photographer_count, v.best_photo_id, s.placed_by, s.location,
    s.accuracy_m, s.heading_deg, s.pitch_deg, s.focal_35mm, s.distance_m, s.relative_distance, s.around_deg, s.aim_deg
FROM belvedere_private.viewpoints v
JOIN belvedere_private.sites t USING (site_id)
JOIN belvedere_private.open_shots s ON s.photo_id = v.best_photo_id;

COMMENT ON VIEW belvedere.viewpoints IS 'Where to stand to photograph the landmark. Each is the place where its best photo was taken.';
COMMENT ON COLUMN belvedere.viewpoints.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.viewpoints.viewpoint_id IS 'Stays the same from one refresh to the next.';
COMMENT ON COLUMN belvedere.viewpoints.rank IS '1 for the site''s best viewpoint.';
COMMENT ON COLUMN belvedere.viewpoints.score IS 'The sum of the votes over their number plus one, which favours crowds. A vote is one photographer''s mean score.';
COMMENT ON COLUMN belvedere.viewpoints.mean_score IS 'The plain mean of the votes, 1 to 4.';
COMMENT ON COLUMN belvedere.viewpoints.photo_count IS 'Distinct pictures that show this view.';
COMMENT ON COLUMN belvedere.viewpoints.photographer_count IS 'Known photographers of those; null where the site counts photos.';
COMMENT ON COLUMN belvedere.viewpoints.best_photo_id IS 'The best photo of this view; a posed one, if there is any.';
COMMENT ON COLUMN belvedere.viewpoints.placed_by IS '''pose'': reconstructed. ''tag'': the photo''s own GPS tag, with the heading estimated towards the landmark.';
COMMENT ON COLUMN belvedere.viewpoints.location IS 'Where to stand; null unless that is known on the Earth.';
COMMENT ON COLUMN belvedere.viewpoints.accuracy_m IS 'The likely error of location.';
COMMENT ON COLUMN belvedere.viewpoints.heading_deg IS 'Which way to face, clockwise from true north; null unless known on the Earth.';
COMMENT ON COLUMN belvedere.viewpoints.pitch_deg IS 'How far to tilt the camera up.';
COMMENT ON COLUMN belvedere.viewpoints.focal_35mm IS 'The lens, as a full-frame focal length in millimetres.';
COMMENT ON COLUMN belvedere.viewpoints.distance_m IS 'The distance to the landmark; null unless known on the Earth.';
COMMENT ON COLUMN belvedere.viewpoints.relative_distance IS 'That distance as a multiple of the median photographer''s. Needs no GPS; null only without a model or --at.';
COMMENT ON COLUMN belvedere.viewpoints.around_deg IS 'How far round the landmark from where most people stand: positive to the right as one faces it. Needs no GPS.';
COMMENT ON COLUMN belvedere.viewpoints.aim_deg IS 'How far to the right of the landmark''s middle the camera points. Needs no GPS.';

CREATE OR REPLACE VIEW belvedere.viewpoint_photos AS
SELECT t.name AS site, m.viewpoint_id, m.rank, m.photo_id, s.score, s.placed_by, s.location, s.heading_deg
FROM belvedere_private.viewpoint_photos m
JOIN belvedere_private.open_shots s USING (photo_id)
JOIN belvedere_private.sites t USING (site_id);

COMMENT ON VIEW belvedere.viewpoint_photos IS 'The photos that show each viewpoint''s view. A photo belongs to one viewpoint at most.';
COMMENT ON COLUMN belvedere.viewpoint_photos.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.viewpoint_photos.viewpoint_id IS 'The viewpoint.';
COMMENT ON COLUMN belvedere.viewpoint_photos.rank IS '1 for its best photo. Posed photos come before tagged ones.';
COMMENT ON COLUMN belvedere.viewpoint_photos.photo_id IS 'The photo.';
COMMENT ON COLUMN belvedere.viewpoint_photos.score IS 'The photo''s score, 1 to 4.';
COMMENT ON COLUMN belvedere.viewpoint_photos.placed_by IS '''pose'': reconstructed. ''tag'': the photo''s own GPS tag.';
COMMENT ON COLUMN belvedere.viewpoint_photos.location IS 'Where it was taken; null unless known on the Earth.';
COMMENT ON COLUMN belvedere.viewpoint_photos.heading_deg IS 'Which way it faces, clockwise from true north; estimated for a tag.';

-- A group of shots, best first, as a row of `viewpoints` that has yet to be ranked.
CREATE OR REPLACE FUNCTION belvedere_private.as_viewpoint(members bigint[], one_vote_each boolean)
RETURNS SETOF belvedere.viewpoints
LANGUAGE sql STABLE ROWS 1
BEGIN ATOMIC
    SELECT t.name, m.viewpoint_id, s.standing,
        v.score, v.mean_score, v.photo_count, v.photographer_count, s.photo_id, s.placed_by, s.location,
        s.accuracy_m, s.heading_deg, s.pitch_deg, s.focal_35mm, s.distance_m, s.relative_distance, s.around_deg, s.aim_deg
    FROM belvedere_private.open_shots s
    JOIN belvedere_private.sites t USING (site_id)
    LEFT JOIN belvedere_private.viewpoint_photos m USING (photo_id)
    CROSS JOIN belvedere_private.tally(members, one_vote_each) v
    WHERE s.photo_id = members[1];
END;

CREATE OR REPLACE FUNCTION belvedere.top_viewpoints(
    site text, cell_size float8 DEFAULT NULL, months integer[] DEFAULT NULL, hours integer[] DEFAULT NULL,
    since date DEFAULT NULL, until date DEFAULT NULL
) RETURNS SETOF belvedere.viewpoints
LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT ROWS 20
BEGIN ATOMIC
    SELECT v.site, v.viewpoint_id, (row_number() OVER (ORDER BY v.score DESC, v.rank))::integer,
        v.score, v.mean_score, v.photo_count, v.photographer_count, v.best_photo_id, v.placed_by, v.location,
        v.accuracy_m, v.heading_deg, v.pitch_deg, v.focal_35mm, v.distance_m, v.relative_distance, v.around_deg, v.aim_deg
    FROM belvedere_private.sites t,
        belvedere_private.gather_cells(t.site_id, cell_size, months, hours, since, until) g,
        belvedere_private.as_viewpoint(g.members, true) v
    WHERE t.name = top_viewpoints.site
    ORDER BY 3;
END;

COMMENT ON FUNCTION belvedere.top_viewpoints IS
'A site''s viewpoints, picked afresh with the filters of grid(). viewpoint_id is the published viewpoint that holds the best photo. Example: SELECT * FROM top_viewpoints(''castle'', hours => ''{18,19,20}'')';

CREATE OR REPLACE FUNCTION belvedere.viewpoints_near(latitude float8, longitude float8, radius_m float8 DEFAULT 1000)
RETURNS TABLE (
    site text, viewpoint_id bigint, away_m float8, rank integer, score float8, location geometry, accuracy_m float8,
    heading_deg float8, focal_35mm float8, best_photo_id bigint, photo_count integer, photographer_count integer
)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT v.site, v.viewpoint_id, ST_Distance(v.location::geography, here), v.rank, v.score, v.location,
        v.accuracy_m, v.heading_deg, v.focal_35mm, v.best_photo_id, v.photo_count, v.photographer_count
    FROM belvedere.viewpoints v, CAST(ST_Point(
        longitude, belvedere_private.checked(latitude, abs(latitude) <= 90, 'latitude comes first, and runs from -90 to 90'), 4326
    ) AS geography) here
    WHERE ST_DWithin(v.location::geography, here, radius_m)
    ORDER BY 3;
END;

COMMENT ON FUNCTION belvedere.viewpoints_near IS
'The viewpoints of any site within radius_m of a point, nearest first; away_m is the distance to each. Example: SELECT * FROM viewpoints_near(48.8584, 2.2945, 500)';
