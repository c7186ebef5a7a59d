-- name: photos
-- Not those that are withheld, or were withdrawn since the site was last published.
SELECT picture_id, content_hash, photo_id, shown.source_ref, photographer, shown.licence, shown.page_url
FROM belvedere.photos AS shown
JOIN photos USING (photo_id)
JOIN pictures USING (picture_id)
WHERE site = :site AND status = 'posed' AND NOT is_withheld;

-- name: models
SELECT scene, CASE WHEN accuracy_m IS NOT NULL THEN
    concat('metres east, north and up of latitude ', ST_Y(location), ' longitude ', ST_X(location))
END AS frame
FROM models JOIN sites USING (site_id)
WHERE name = :site
ORDER BY model_id;

-- name: working_copy
SELECT working_copy FROM pictures WHERE picture_id = :picture_id;
