-- Pieces of the query for one view, `v`. They read public views only, so that the read-only login can export.

-- name: credit
LEFT JOIN belvedere.photos AS credit ON credit.photo_id = v.{photo} AND credit.site = {site}

-- name: viewpoint_place
LEFT JOIN belvedere.viewpoints AS place ON place.viewpoint_id = v.viewpoint_id AND place.site = {site}

-- name: photo_place
LEFT JOIN (
    SELECT photo_id, coalesce(location, tagged_location) AS location,
        CASE WHEN location IS NOT NULL THEN 'pose' WHEN tagged_location IS NOT NULL THEN 'tag' END AS placed_by
    FROM belvedere.photos
    LEFT JOIN belvedere.poses USING (site, photo_id)
    WHERE site = {site}
) AS place ON place.photo_id = v.{photo}

-- name: of_site
AND v.site = {site}

-- name: of_photographers
AND v.photographer_id IN (SELECT photographer_id FROM belvedere.photos WHERE site = {site})

-- name: not_withheld
AND NOT v.is_withheld

-- name: photo_not_withheld
AND v.photo_id NOT IN (SELECT photo_id FROM belvedere.photos WHERE site = {site} AND is_withheld) IS NOT FALSE

-- name: tag_not_withheld
-- A pose may put a photo outside an area, and its tag inside.
AND NOT (EXISTS (SELECT FROM belvedere.withheld_areas) AND belvedere.touches_withheld(v.tagged_location))

-- name: outline
-- As GeoJSON asks: anticlockwise, and cut in two at the antimeridian. Grid cells run on past 180 degrees there,
-- and withheld areas jump to the other side.
ST_ForcePolygonCCW(CASE
    WHEN ST_XMin({shape}) < -180 THEN ST_CollectionExtract(ST_WrapX({shape}, -180, 360), 3)
    WHEN ST_XMax({shape}) > 180 THEN ST_CollectionExtract(ST_WrapX({shape}, 180, -360), 3)
    WHEN ST_XMax({shape}) - ST_XMin({shape}) > 180
        THEN ST_CollectionExtract(ST_WrapX(ST_ShiftLongitude({shape}), 180, -360), 3)
    ELSE {shape}
END)
