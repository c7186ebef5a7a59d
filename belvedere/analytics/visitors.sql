-- name: inputs
-- The digest is of the rows themselves, so it notices a change whatever made it, a killed run included.
SELECT now.digest, now.digest IS NOT DISTINCT FROM visit_spans.digest AS is_counted
FROM sites
LEFT JOIN visit_spans USING (site_id)
CROSS JOIN LATERAL (
    SELECT concat_ws(' ', sites.location, count(*), sum(hash_record_extended(
        (visitor, day, hour, is_taken, ST_X(tagged_location), ST_Y(tagged_location)), 0
    ))) AS digest
    FROM visit_photos
    WHERE site_id = :site_id
) AS now
WHERE site_id = :site_id;

-- name: clear
DELETE FROM visit_spans WHERE site_id = :site_id;

-- name: visit_days
-- A date for each photo-user-day, in order.
SELECT coalesce(array_agg(day ORDER BY day), '{}')
FROM (SELECT DISTINCT visitor, day FROM visit_photos WHERE site_id = :site_id AND day IS NOT NULL) AS visits;

-- name: add_span
INSERT INTO visit_spans (
    site_id, digest, first_day, last_day, trend_start, trend_end, undated_photo_count, anonymous_photo_count, hexagon_side_m
)
SELECT :site_id, :digest, first_day, last_day, :trend_start, :trend_end, undated, anonymous,
    coalesce(
        (SELECT min(side) FROM unnest(:sides_m::float8[]) AS side WHERE side * :sides_to_edge >= coalesce(spread_m, 0)),
        spread_m / :sides_to_edge
    )
FROM (
    SELECT min(day) AS first_day, max(day) AS last_day, count(*) - count(day) AS undated,
        count(day) FILTER (WHERE visitor = 0) AS anonymous,
        percentile_disc(0.9) WITHIN GROUP (ORDER BY ST_Distance(tagged_location::geography, centre, false)) AS spread_m
    FROM visit_photos, (SELECT location::geography AS centre FROM sites WHERE site_id = :site_id OFFSET 0) AS site
    WHERE site_id = :site_id
) AS span;

-- name: add_periods
WITH hours AS (
    SELECT visitor, day, hour, is_taken, count(*) AS photos,
        years_back(day, (SELECT trend_end FROM visit_spans WHERE site_id = :site_id)) AS back
    FROM visit_photos
    WHERE site_id = :site_id AND day IS NOT NULL
    GROUP BY visitor, day, hour, is_taken
), days AS (
    SELECT visitor, day, min(back) AS back, sum(photos)::bigint AS photos, sum(photos) FILTER (WHERE is_taken)::bigint AS taken
    FROM hours
    GROUP BY visitor, day
), visits AS (
    SELECT period, number, visitor, back, photos, taken
    FROM days, LATERAL (VALUES
        ('all', 0), ('year', date_part('year', day)), ('month', 100 * date_part('year', day) + date_part('month', day))
    ) AS periods (period, number)
    UNION ALL
    SELECT 'weekday', date_part('isodow', day), visitor, back, taken, taken FROM days WHERE taken > 0
    UNION ALL
    SELECT 'hour', hour, visitor, back, photos, photos FROM hours WHERE hour IS NOT NULL
)
INSERT INTO visit_periods (
    site_id, period, number, clock, photo_user_days, photographer_count, photo_count,
    latest_year_days, year_before_days, comparable_days
)
SELECT :site_id, period COLLATE "C", number::integer, clock(sum(taken) = sum(photos), count(taken) > 0),
    count(*), count(DISTINCT nullif(visitor, 0)), sum(photos),
    count(*) FILTER (WHERE back = 0), count(*) FILTER (WHERE back = 1), count(*) FILTER (WHERE back > 0)
FROM visits
GROUP BY 3, 2;

-- name: add_hexagons
INSERT INTO visit_hexagons (
    site_id, hexagon_x, hexagon_y, footprint, clock, photo_user_days, photographer_count, photo_count,
    latest_year_days, year_before_days
)
SELECT site_id, counted.* FROM sites, belvedere.hexagons(name) AS counted WHERE site_id = :site_id;
