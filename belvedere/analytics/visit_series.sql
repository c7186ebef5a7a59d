-- name: totals
SELECT * FROM belvedere.visitors ORDER BY photo_user_days DESC, site;

-- name: months
SELECT month, coalesce(sum(photo_user_days), 0) AS visits
FROM generate_series(1, 12) month
LEFT JOIN (SELECT * FROM belvedere.visitors_by_month WHERE site = :site) counted USING (month)
GROUP BY month
ORDER BY month;

-- name: years
SELECT year, photo_user_days FROM belvedere.visitors_by_year WHERE site = :site ORDER BY year;

-- name: weekdays
SELECT weekday, photo_user_days FROM belvedere.visitors_by_weekday WHERE site = :site ORDER BY weekday;

-- name: hours
SELECT hour, photo_user_days FROM belvedere.visitors_by_hour WHERE site = :site ORDER BY hour;

-- name: hexagons
SELECT latitude, longitude, side_m, photo_user_days, photo_count, is_withheld
FROM belvedere.visitors_by_hexagon
WHERE site = :site AND (:withheld_too OR NOT is_withheld)
ORDER BY photo_user_days DESC, hexagon_x, hexagon_y;
