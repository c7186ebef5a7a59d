-- Each recipe is a title, a sentence and one query. To run them all: psql URL -v site=NAME -f cookbook.sql

-- # Where should I stand?
-- The five best viewpoints, with the heading, the lens and whom to credit for the photo.
SELECT site, rank, ST_Y(location) AS latitude, ST_X(location) AS longitude, round(heading_deg) AS heading_deg,
    round(focal_35mm) AS focal_35mm, photographer_count,
    (SELECT concat_ws(', ', photographer, licence) FROM photos WHERE photo_id = best_photo_id) AS credit
FROM viewpoints
WHERE site = :'site' AND rank <= 5
ORDER BY site, rank;

-- # Which viewpoints are near this point?
-- Those within 200 m of the site's centre, nearest first; any latitude and longitude will do.
SELECT near.site, near.rank, round(away_m) AS away_m, round(heading_deg) AS heading_deg, near.location
FROM (SELECT latitude, longitude FROM sites WHERE site = :'site') AS here,
    viewpoints_near(here.latitude, here.longitude, 200) AS near
ORDER BY near.away_m;

-- # When should I come?
-- The best light and months of the three best viewpoints, or a note that the evidence is too thin.
SELECT site, rank, best_light, best_hour, best_months, note
FROM best_times
WHERE site = :'site' AND rank <= 3
ORDER BY site, rank;

-- # Where is it good on a winter evening?
-- The grid again, in cells of 10 m, from the photos of one season and a few hours.
SELECT site, cell_x, cell_y, round(score::numeric, 2) AS score, photo_count, best_photo_id
FROM sites, grid(site, cell_size => 10, months => season(site, 'winter'), hours => '{16,17,18}')
WHERE site = :'site'
ORDER BY score DESC
LIMIT 10;

-- # Where was the sun in the best photos?
-- The light in the best photo of each viewpoint, and the side that it came from.
SELECT site, rank, taken_at, light, lit_from, round(sun_elevation_deg) AS sun_elevation_deg
FROM viewpoints
JOIN photo_light USING (site)
WHERE site = :'site' AND photo_id = best_photo_id
ORDER BY site, rank;

-- # Are more people coming?
-- Photo-user-days in each year, the change on the year before, and the clock that the dates rest on.
SELECT site, year, photo_user_days, change_pct, clock
FROM visitors_by_year
WHERE site = :'site'
ORDER BY site, year;

-- # When is the high season?
-- Each month's share of all visits.
SELECT site, month, sum(photo_user_days) AS photo_user_days,
    round(100 * sum(photo_user_days) / sum(sum(photo_user_days)) OVER (PARTITION BY site), 1) AS share_pct,
    string_agg(DISTINCT clock, ', ') AS clock
FROM visitors_by_month
WHERE site = :'site'
GROUP BY site, month
ORDER BY site, month;

-- # Which days are quiet?
-- The days of the week, quietest first. It takes times of taking: uploads give no rows.
SELECT site, weekday_name, photo_user_days, change_pct
FROM visitors_by_weekday
WHERE site = :'site'
ORDER BY site, photo_user_days;

-- # Which hours are busy?
-- Visits by the hour of the site's own clock, with a bar for each.
SELECT site, hour, photo_user_days,
    repeat('#', 40 * photo_user_days / max(photo_user_days) OVER (PARTITION BY site)) AS bar
FROM visitors_by_hour
WHERE site = :'site'
ORDER BY site, hour;

-- # Where is the pressure growing?
-- The ten hexagons that gained the most visits in the latest year, and whether each touches a withheld area.
SELECT site, latitude, longitude, side_m, latest_year_days, year_before_days, is_withheld
FROM visitors_by_hexagon
WHERE site = :'site'
ORDER BY latest_year_days - year_before_days DESC NULLS LAST, photo_user_days DESC
LIMIT 10;

-- # Where are the crowds, and the hidden gems?
-- The viewpoints that are used far more than the others, and the beautiful ones that are used far less.
SELECT site, rank, is_crowded, is_hidden_gem, photo_user_days, round(mean_score::numeric, 2) AS mean_score, location
FROM viewpoint_crowds
WHERE site = :'site' AND (is_crowded OR is_hidden_gem)
ORDER BY site, is_hidden_gem DESC, mean_score DESC;

-- # Which photos sum up the place?
-- The first five canonical views, with their credits.
SELECT site, rank, source_ref, photographer, licence, photo_count
FROM canonical_views
JOIN photos USING (site, photo_id)
WHERE site = :'site' AND rank <= 5
ORDER BY site, rank;

-- # What became of the photos?
-- How many were used, and how many were left out for each cause.
SELECT site, status, count(*) AS photos
FROM photos
WHERE site = :'site'
GROUP BY site, status
ORDER BY site, photos DESC;
