-- Which viewpoints are crowded, and which are beautiful but little used.

-- A viewpoint's visitors took its view, or left a row without a picture within 20 m of it, which is about how far
-- a phone's tag strays between buildings.
CREATE OR REPLACE VIEW belvedere_private.viewpoint_visits AS
SELECT v.*, visits.clock, visits.photo_user_days
FROM belvedere.viewpoints v
JOIN belvedere_private.sites t ON t.name = v.site
CROSS JOIN LATERAL (
    SELECT belvedere_private.clock(bool_and(all_taken), bool_or(any_taken)) AS clock, count(*)::integer AS photo_user_days
    FROM (
        SELECT bool_and(is_taken) AS all_taken, bool_or(is_taken) AS any_taken
        FROM (
            SELECT CASE WHEN p.day IS NOT NULL THEN p.visitor
                    ELSE (SELECT voter FROM belvedere_private.shots s WHERE s.photo_id = p.photo_id)
                END AS visitor,
                p.day, CASE WHEN p.day IS NOT NULL THEN p.is_taken END AS is_taken
            FROM belvedere_private.viewpoint_photos m
            JOIN belvedere_private.photo_days p USING (photo_id)
            WHERE m.viewpoint_id = v.viewpoint_id
            UNION ALL
            SELECT p.visitor, p.day, p.is_taken
            FROM (
                -- The same place once round the Earth, for tags across the antimeridian.
                SELECT ST_X(v.location) + turn AS x, ST_Y(v.location) AS y,
                    20 / 111320.0::float8 / greatest(cosd(ST_Y(v.location)), 1e-6) AS dx, 20 / 111320.0::float8 AS dy
                FROM (VALUES (-360), (0), (360)) around (turn)
                WHERE abs(ST_X(v.location) + turn) < 181
                OFFSET 0
            ) spot
            JOIN belvedere_private.photo_days p ON p.own_tag && ST_MakeEnvelope(x - dx, y - dy, x + dx, y + dy, 4326)
            WHERE p.site_id + 0 = t.site_id -- The place is the narrower index.
                AND p.excluded IN ('no_picture', 'unreadable') AND p.day IS NOT NULL
                AND ((ST_X(p.own_tag) - x) / dx) ^ 2 + ((ST_Y(p.own_tag) - y) / dy) ^ 2 <= 1
        ) photos
        GROUP BY visitor, day
    ) days
) visits;

CREATE OR REPLACE VIEW belvedere.viewpoint_crowds AS
SELECT site, viewpoint_id, rank, clock, photo_user_days, crowding, mean_score,
    -- A handful of visits is no crowd, whatever the others have.
    crowding >= 1.5 AND photo_user_days >= 5 AS is_crowded,
    crowding <= 0.5 AND beauty > 2 / 3::float8 AND mean_score >= 2.5 AS is_hidden_gem,
    best_photo_id, location, heading_deg
FROM (
    SELECT *, photo_user_days / nullif(avg(photo_user_days::float8) OVER (PARTITION BY site), 0) AS crowding,
        cume_dist() OVER (PARTITION BY site ORDER BY mean_score) AS beauty
    FROM belvedere_private.viewpoint_visits
) compared;

COMMENT ON VIEW belvedere.viewpoint_crowds IS 'How much each viewpoint is used, beside how good its photos are.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.viewpoint_id IS 'The viewpoint.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.rank IS 'The viewpoint''s rank.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.clock IS '''taken'', ''uploaded'' or ''mixed'', as in visitors.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.photo_user_days IS 'Of its own photos, and of rows without a picture tagged within 20 m. Its undated photos add one for each vote.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.crowding IS 'That count as a multiple of the mean for the site''s viewpoints.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.mean_score IS 'The plain mean of its votes, 1 to 4.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.is_crowded IS 'Whether crowding is at least 1.5, with five visits or more.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.is_hidden_gem IS 'Whether crowding is at most 0.5, while mean_score is in the site''s best third and at least 2.5.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.best_photo_id IS 'Its best photo.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.location IS 'Where to stand; null unless that is known on the Earth.';
COMMENT ON COLUMN belvedere.viewpoint_crowds.heading_deg IS 'Which way to face, clockwise from true north.';
