-- When to come: each viewpoint's scores by light and by month.

-- Where a site counts photos and not people, a day has one vote: a burst of photos is no evidence about the light.
CREATE OR REPLACE VIEW belvedere_private.dated_shots AS
SELECT v.viewpoint_id, s.*, t.time_zone, ST_Y(t.location) AS latitude, ST_X(t.location) AS longitude
FROM belvedere_private.viewpoints v
JOIN belvedere_private.sites t USING (site_id)
JOIN belvedere_private.landmarks l USING (site_id)
CROSS JOIN LATERAL (
    SELECT score, taken_at, CASE WHEN l.counts_photographers THEN voter ELSE taken_at::date - date '2000-01-01' END AS voter
    FROM belvedere_private.viewpoint_photos m
    JOIN belvedere_private.shots USING (photo_id)
    WHERE m.viewpoint_id = v.viewpoint_id AND taken_at IS NOT NULL
    OFFSET 0
) s;

-- With fewer than three votes, a mean is one person's luck.
CREATE OR REPLACE FUNCTION belvedere_private.enough_votes(votes bigint) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN votes >= 3;

CREATE OR REPLACE VIEW belvedere_private.light_tallies AS
SELECT viewpoint_id, light, count(*)::integer AS vote_count, avg(vote) AS mean_score,
    belvedere_private.enough_votes(count(*)) AS enough_evidence, mode() WITHIN GROUP (ORDER BY hour) AS usual_hour
FROM (
    SELECT viewpoint_id, belvedere_private.light(sun.elevation_deg, sun.hour_angle_deg) AS light,
        avg(score) AS vote, date_part('hour', max(taken_at))::integer AS hour
    FROM belvedere_private.dated_shots, belvedere.sun_position(latitude, longitude, taken_at AT TIME ZONE time_zone) sun
    WHERE time_zone IS NOT NULL AND belvedere_private.if_timed(taken_at) IS NOT NULL
    GROUP BY viewpoint_id, 2, voter
) votes
GROUP BY viewpoint_id, light;

CREATE OR REPLACE VIEW belvedere_private.month_tallies AS
SELECT viewpoint_id, month, count(*)::integer AS vote_count, avg(vote) AS mean_score,
    belvedere_private.enough_votes(count(*)) AS enough_evidence
FROM (
    SELECT viewpoint_id, date_part('month', taken_at)::integer AS month, avg(score) AS vote
    FROM belvedere_private.dated_shots
    GROUP BY viewpoint_id, 2, voter
) votes
GROUP BY viewpoint_id, month;

-- OFFSET 0 has the tallies made for each viewpoint that is asked for, and not for those of every site.
CREATE OR REPLACE VIEW belvedere.viewpoint_light AS
SELECT v.site, v.viewpoint_id, light, vote_count, tally.mean_score, enough_evidence, usual_hour
FROM belvedere.viewpoints v,
    LATERAL (SELECT * FROM belvedere_private.light_tallies WHERE viewpoint_id = v.viewpoint_id OFFSET 0) tally;

COMMENT ON VIEW belvedere.viewpoint_light IS 'How good each viewpoint''s photos are in each light.';
COMMENT ON COLUMN belvedere.viewpoint_light.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.viewpoint_light.viewpoint_id IS 'The viewpoint.';
COMMENT ON COLUMN belvedere.viewpoint_light.light IS 'As in photo_light.';
COMMENT ON COLUMN belvedere.viewpoint_light.vote_count IS 'Photographers who took the view in this light; days, where the site counts photos.';
COMMENT ON COLUMN belvedere.viewpoint_light.mean_score IS 'The mean of the votes, 1 to 4. A vote is one photographer''s mean score.';
COMMENT ON COLUMN belvedere.viewpoint_light.enough_evidence IS 'Whether there are at least three votes.';
COMMENT ON COLUMN belvedere.viewpoint_light.usual_hour IS 'The hour at which most of them came, 0 to 23 in the site''s time zone.';

CREATE OR REPLACE VIEW belvedere.viewpoint_months AS
SELECT v.site, v.viewpoint_id, month, vote_count, tally.mean_score, enough_evidence
FROM belvedere.viewpoints v,
    LATERAL (SELECT * FROM belvedere_private.month_tallies WHERE viewpoint_id = v.viewpoint_id OFFSET 0) tally;

COMMENT ON VIEW belvedere.viewpoint_months IS 'How good each viewpoint''s photos are in each month of the year.';
COMMENT ON COLUMN belvedere.viewpoint_months.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.viewpoint_months.viewpoint_id IS 'The viewpoint.';
COMMENT ON COLUMN belvedere.viewpoint_months.month IS 'The month of taking, 1 to 12.';
COMMENT ON COLUMN belvedere.viewpoint_months.vote_count IS 'Photographers who took the view in this month; days, where the site counts photos.';
COMMENT ON COLUMN belvedere.viewpoint_months.mean_score IS 'The mean of the votes, 1 to 4. A vote is one photographer''s mean score.';
COMMENT ON COLUMN belvedere.viewpoint_months.enough_evidence IS 'Whether there are at least three votes.';

-- To be the best is to beat something, so it takes two lights, or two months, with enough votes.
CREATE OR REPLACE VIEW belvedere.best_times AS
SELECT v.site, v.viewpoint_id, v.rank,
    CASE WHEN lights.rivals > 1 THEN lights.best END AS best_light,
    CASE WHEN lights.rivals > 1 THEN lights.hour END AS best_hour,
    months.best AS best_months, lights.usual AS usual_light,
    nullif(concat_ws(' ',
        CASE WHEN lights.rivals < 2 THEN 'Too little evidence to compare lights.' END,
        CASE WHEN months.best IS NULL THEN 'Too little evidence to compare months.' END
    ), '') AS note
FROM belvedere.viewpoints v
CROSS JOIN LATERAL (
    SELECT count(*) AS rivals,
        (array_agg(light ORDER BY mean_score DESC, vote_count DESC, light))[1] AS best,
        (array_agg(usual_hour ORDER BY mean_score DESC, vote_count DESC, light))[1] AS hour,
        (array_agg(light ORDER BY vote_count DESC, mean_score DESC, light))[1] AS usual
    FROM belvedere_private.light_tallies l
    WHERE l.viewpoint_id = v.viewpoint_id AND enough_evidence
) lights
CROSS JOIN LATERAL (
    SELECT (array_agg(month ORDER BY mean_score DESC, vote_count DESC, month))[1:nullif(least(count(*) / 2, 3), 0)] AS best
    FROM belvedere_private.month_tallies m
    WHERE m.viewpoint_id = v.viewpoint_id AND enough_evidence
) months;

COMMENT ON VIEW belvedere.best_times IS 'When to come to each viewpoint. A light or a month takes part with three votes, and it takes two to name a best.';
COMMENT ON COLUMN belvedere.best_times.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.best_times.viewpoint_id IS 'The viewpoint.';
COMMENT ON COLUMN belvedere.best_times.rank IS 'The viewpoint''s rank.';
COMMENT ON COLUMN belvedere.best_times.best_light IS 'The light with the highest mean score. Null if the evidence is too thin.';
COMMENT ON COLUMN belvedere.best_times.best_hour IS 'The hour at which most people caught that light, 0 to 23 in the site''s time zone. It moves with the seasons.';
COMMENT ON COLUMN belvedere.best_times.best_months IS 'Up to three months from the better half, 1 to 12, best first. Null if the evidence is too thin.';
COMMENT ON COLUMN belvedere.best_times.usual_light IS 'The light in which most people took the view. Null if none has three votes.';
COMMENT ON COLUMN belvedere.best_times.note IS 'Where the evidence is too thin; null if it is not.';
