-- How many people come, in photo-user-days. The counts are made at each refresh, by analytics/visitors.sql.

-- Each period from a site's first visit to its last, the empty ones too.
CREATE OR REPLACE VIEW belvedere_private.visit_series AS
SELECT t.name AS site, wanted.period, wanted.number, c.clock,
    coalesce(c.photo_user_days, 0) AS photo_user_days, coalesce(c.photographer_count, 0) AS photographer_count,
    coalesce(c.photo_count, 0) AS photo_count, coalesce(c.latest_year_days, 0) AS latest_year_days,
    CASE WHEN belvedere_private.covers_year_before(trend_start, trend_end) THEN coalesce(c.year_before_days, 0) END
        AS year_before_days,
    CASE WHEN belvedere_private.is_covered(
        trend_start, starts - interval '1 year', least(starts + length, trend_end) - interval '1 year'
    ) THEN coalesce(earlier.comparable_days, 0) END AS same_period_days
FROM belvedere_private.sites t
JOIN belvedere_private.visit_spans s USING (site_id)
CROSS JOIN LATERAL (
    SELECT 'all', 0, NULL::integer, NULL::timestamp, NULL::interval
    UNION ALL
    SELECT 'year', n, n - 1, make_date(n, 1, 1), '1 year'
    FROM generate_series(date_part('year', first_day)::integer, date_part('year', last_day)::integer) n
    UNION ALL
    SELECT 'month', to_char(m, 'YYYYMM')::integer, to_char(m, 'YYYYMM')::integer - 100, m, '1 month'
    FROM generate_series(date_trunc('month', first_day::timestamp), last_day::timestamp, '1 month') m
    UNION ALL
    SELECT cycle.period, n, NULL, NULL, NULL
    FROM (VALUES ('weekday', 1, 7), ('hour', 0, 23)) cycle (period, first, last), generate_series(first, last) n
    WHERE EXISTS (SELECT FROM belvedere_private.visit_periods p WHERE (p.site_id, p.period) = (s.site_id, cycle.period))
) wanted (period, number, number_before, starts, length)
LEFT JOIN belvedere_private.visit_periods c
    ON (c.site_id, c.period, c.number) = (s.site_id, wanted.period, wanted.number)
LEFT JOIN belvedere_private.visit_periods earlier
    ON (earlier.site_id, earlier.period, earlier.number) = (s.site_id, wanted.period, wanted.number_before);

CREATE OR REPLACE VIEW belvedere.visitors AS
SELECT v.site, clock, photo_user_days, photographer_count, photo_count, latest_year_days, year_before_days,
    belvedere_private.change_pct(latest_year_days, year_before_days) AS change_pct,
    s.first_day, s.last_day, s.trend_start, s.trend_end, s.undated_photo_count, s.anonymous_photo_count
FROM belvedere_private.visit_series v
JOIN belvedere_private.sites t ON t.name = v.site
JOIN belvedere_private.visit_spans s USING (site_id)
WHERE period = 'all';

COMMENT ON VIEW belvedere.visitors IS 'Visits to each site. Rows without a picture count; copies, and withdrawn and too_far photos, do not.';
COMMENT ON COLUMN belvedere.visitors.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.visitors.clock IS 'What the dates rest on: ''taken'', ''uploaded'' (the photos have no time of taking, so visits seem later than they were) or ''mixed''. Null without dated photos.';
COMMENT ON COLUMN belvedere.visitors.photo_user_days IS 'Distinct pairs of photographer and date. All unknown authors count as one photographer.';
COMMENT ON COLUMN belvedere.visitors.photographer_count IS 'Distinct known photographers.';
COMMENT ON COLUMN belvedere.visitors.photo_count IS 'The photos counted.';
COMMENT ON COLUMN belvedere.visitors.latest_year_days IS 'Photo-user-days in the year that ends on the site''s trend_end.';
COMMENT ON COLUMN belvedere.visitors.year_before_days IS 'Photo-user-days in the year before that. Null if over a tenth of it precedes trend_start.';
COMMENT ON COLUMN belvedere.visitors.change_pct IS 'The change on the year before. Null if year_before_days is null or 0.';
COMMENT ON COLUMN belvedere.visitors.first_day IS 'The date of the first visit, in the site''s time zone.';
COMMENT ON COLUMN belvedere.visitors.last_day IS 'The date of the last visit.';
COMMENT ON COLUMN belvedere.visitors.trend_start IS 'first_day, but for up to three stray visits long before all others, as a wrong clock gives.';
COMMENT ON COLUMN belvedere.visitors.trend_end IS 'last_day, but for up to three stray visits long after all others.';
COMMENT ON COLUMN belvedere.visitors.undated_photo_count IS 'Photos that are not counted, because they have no date.';
COMMENT ON COLUMN belvedere.visitors.anonymous_photo_count IS 'Counted photos whose author is unknown.';

CREATE OR REPLACE VIEW belvedere.visitors_by_year AS
SELECT site, number AS year, clock, photo_user_days, photographer_count, photo_count,
    same_period_days AS year_before_days, belvedere_private.change_pct(photo_user_days, same_period_days) AS change_pct
FROM belvedere_private.visit_series
WHERE period = 'year';

COMMENT ON VIEW belvedere.visitors_by_year IS 'Visits in each year from a site''s first to its last.';
COMMENT ON COLUMN belvedere.visitors_by_year.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.visitors_by_year.year IS 'The calendar year.';
COMMENT ON COLUMN belvedere.visitors_by_year.clock IS '''taken'', ''uploaded'' or ''mixed'', as in visitors.';
COMMENT ON COLUMN belvedere.visitors_by_year.photo_user_days IS 'Distinct pairs of photographer and date.';
COMMENT ON COLUMN belvedere.visitors_by_year.photographer_count IS 'Distinct known photographers.';
COMMENT ON COLUMN belvedere.visitors_by_year.photo_count IS 'The photos counted.';
COMMENT ON COLUMN belvedere.visitors_by_year.year_before_days IS 'Photo-user-days in the year before; for the year of trend_end, only up to that date. Null if over a tenth of that time precedes trend_start, and after trend_end.';
COMMENT ON COLUMN belvedere.visitors_by_year.change_pct IS 'The change on the year before. Null if year_before_days is null or 0.';

CREATE OR REPLACE VIEW belvedere.visitors_by_month AS
SELECT site, make_date(number / 100, number % 100, 1) AS starts_on, number / 100 AS year, number % 100 AS month,
    clock, photo_user_days, photographer_count, photo_count,
    same_period_days AS year_before_days, belvedere_private.change_pct(photo_user_days, same_period_days) AS change_pct
FROM belvedere_private.visit_series
WHERE period = 'month';

COMMENT ON VIEW belvedere.visitors_by_month IS 'Visits in each month from a site''s first to its last.';
COMMENT ON COLUMN belvedere.visitors_by_month.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.visitors_by_month.starts_on IS 'The month''s first day.';
COMMENT ON COLUMN belvedere.visitors_by_month.year IS 'The calendar year.';
COMMENT ON COLUMN belvedere.visitors_by_month.month IS 'The month, 1 to 12.';
COMMENT ON COLUMN belvedere.visitors_by_month.clock IS '''taken'', ''uploaded'' or ''mixed'', as in visitors.';
COMMENT ON COLUMN belvedere.visitors_by_month.photo_user_days IS 'Distinct pairs of photographer and date.';
COMMENT ON COLUMN belvedere.visitors_by_month.photographer_count IS 'Distinct known photographers.';
COMMENT ON COLUMN belvedere.visitors_by_month.photo_count IS 'The photos counted.';
COMMENT ON COLUMN belvedere.visitors_by_month.year_before_days IS 'Photo-user-days in the same month a year earlier; for the month of trend_end, only up to that date. Null if over a tenth of that time precedes trend_start, and after trend_end.';
COMMENT ON COLUMN belvedere.visitors_by_month.change_pct IS 'The change on the year before. Null if year_before_days is null or 0.';

CREATE OR REPLACE VIEW belvedere.visitors_by_weekday AS
SELECT site, number AS weekday, to_char(timestamp '2023-12-31' + number * interval '1 day', 'FMDay') AS weekday_name,
    'taken'::text AS clock, photo_user_days, photographer_count, photo_count, latest_year_days, year_before_days,
    belvedere_private.change_pct(latest_year_days, year_before_days) AS change_pct
FROM belvedere_private.visit_series
WHERE period = 'weekday';

COMMENT ON VIEW belvedere.visitors_by_weekday IS 'Visits on each day of the week. A site with upload times alone has no rows.';
COMMENT ON COLUMN belvedere.visitors_by_weekday.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.visitors_by_weekday.weekday IS '1 for Monday to 7 for Sunday.';
COMMENT ON COLUMN belvedere.visitors_by_weekday.weekday_name IS 'The day''s English name.';
COMMENT ON COLUMN belvedere.visitors_by_weekday.clock IS 'Always ''taken''.';
COMMENT ON COLUMN belvedere.visitors_by_weekday.photo_user_days IS 'Distinct pairs of photographer and date.';
COMMENT ON COLUMN belvedere.visitors_by_weekday.photographer_count IS 'Distinct known photographers.';
COMMENT ON COLUMN belvedere.visitors_by_weekday.photo_count IS 'The photos counted.';
COMMENT ON COLUMN belvedere.visitors_by_weekday.latest_year_days IS 'Photo-user-days in the year that ends on the site''s trend_end.';
COMMENT ON COLUMN belvedere.visitors_by_weekday.year_before_days IS 'Photo-user-days in the year before that. Null if over a tenth of it precedes trend_start.';
COMMENT ON COLUMN belvedere.visitors_by_weekday.change_pct IS 'The change on the year before. Null if year_before_days is null or 0.';

CREATE OR REPLACE VIEW belvedere.visitors_by_hour AS
SELECT site, number AS hour,
    'taken'::text AS clock, photo_user_days, photographer_count, photo_count, latest_year_days, year_before_days,
    belvedere_private.change_pct(latest_year_days, year_before_days) AS change_pct
FROM belvedere_private.visit_series
WHERE period = 'hour';

COMMENT ON VIEW belvedere.visitors_by_hour IS 'Visits in each hour of the day; a long visit counts in several. A site with upload times alone has no rows.';
COMMENT ON COLUMN belvedere.visitors_by_hour.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.visitors_by_hour.hour IS '0 to 23, in the site''s time zone.';
COMMENT ON COLUMN belvedere.visitors_by_hour.clock IS 'Always ''taken''.';
COMMENT ON COLUMN belvedere.visitors_by_hour.photo_user_days IS 'Distinct pairs of photographer and date.';
COMMENT ON COLUMN belvedere.visitors_by_hour.photographer_count IS 'Distinct known photographers.';
COMMENT ON COLUMN belvedere.visitors_by_hour.photo_count IS 'The photos counted.';
COMMENT ON COLUMN belvedere.visitors_by_hour.latest_year_days IS 'Photo-user-days in the year that ends on the site''s trend_end.';
COMMENT ON COLUMN belvedere.visitors_by_hour.year_before_days IS 'Photo-user-days in the year before that. Null if over a tenth of it precedes trend_start.';
COMMENT ON COLUMN belvedere.visitors_by_hour.change_pct IS 'The change on the year before. Null if year_before_days is null or 0.';

CREATE OR REPLACE VIEW belvedere.visitors_by_hexagon AS
SELECT t.name AS site, h.hexagon_x, h.hexagon_y, s.hexagon_side_m AS side_m, h.footprint,
    ST_Y(ST_Centroid(h.footprint)) AS latitude, belvedere_private.signed_deg(ST_X(ST_Centroid(h.footprint))) AS longitude,
    h.clock, h.photo_user_days, h.photographer_count, h.photo_count, h.latest_year_days, h.year_before_days,
    belvedere_private.change_pct(h.latest_year_days, h.year_before_days) AS change_pct,
    EXISTS (SELECT FROM belvedere_private.withheld_areas) AND belvedere.touches_withheld(h.footprint) AS is_withheld
FROM belvedere_private.visit_hexagons h
JOIN belvedere_private.visit_spans s USING (site_id)
JOIN belvedere_private.sites t USING (site_id);

COMMENT ON VIEW belvedere.visitors_by_hexagon IS 'Visits by where the photos are tagged; a walk counts in each hexagon that it has a photo in.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.hexagon_x IS 'Half-widths east of the site''s centre.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.hexagon_y IS 'Rows north of the site''s centre.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.side_m IS 'The length of a side, chosen by how far the site''s tags spread.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.footprint IS 'The hexagon on the ground.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.latitude IS 'Of its middle, in degrees north.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.longitude IS 'Of its middle, in degrees east.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.clock IS '''taken'', ''uploaded'' or ''mixed'', as in visitors.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.photo_user_days IS 'Distinct pairs of photographer and date.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.photographer_count IS 'Distinct known photographers.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.photo_count IS 'The photos counted.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.latest_year_days IS 'Photo-user-days in the year that ends on the site''s trend_end.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.year_before_days IS 'Photo-user-days in the year before that. Null if over a tenth of it precedes trend_start.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.change_pct IS 'The change on the year before. Null if year_before_days is null or 0.';
COMMENT ON COLUMN belvedere.visitors_by_hexagon.is_withheld IS 'Whether it touches a withheld area: a count to watch, not a place to send people. Exports leave it out.';
