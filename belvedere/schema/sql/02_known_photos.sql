-- What is known of each photo, and whether it was taken in a withheld area. Outer joins on unique keys cost
-- nothing in a query that does not use them.

-- A date without a time is stored as midnight, which would fill the night with photos.
CREATE OR REPLACE FUNCTION belvedere_private.if_timed(taken_at timestamp) RETURNS timestamp
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN taken_at::time <> '00:00' THEN taken_at END;

-- The photo that stands for its copies has the best of their facts.
CREATE OR REPLACE VIEW belvedere_private.known_photos AS
SELECT p.site_id, p.photo_id, p.source_id, p.source_ref, p.picture_id, p.title, p.excluded, p.reason,
    coalesce(o.best_photographer_id, p.photographer_id) AS photographer_id,
    coalesce(o.best_taken_at, p.taken_at) AS taken_at, coalesce(o.best_uploaded_at, p.uploaded_at) AS uploaded_at,
    coalesce(o.best_tag, p.tagged_location) AS tagged_location, p.tagged_location AS own_tag,
    coalesce(o.best_licence, p.licence) AS licence, coalesce(o.best_page_url, p.page_url) AS page_url,
    o.status AS outcome, o.reason AS outcome_reason, o.original_id
FROM belvedere_private.photos p
-- Joining on the site too lets a filter on the site reach the outcomes.
LEFT JOIN belvedere_private.outcomes o USING (site_id, photo_id);

-- A pose says where a photo was taken; without one on the Earth, its tag does.
CREATE OR REPLACE VIEW belvedere_private.photo_places AS
SELECT site_id, photo_id, p.outcome, coalesce(c.location, p.tagged_location)::geography AS place
FROM belvedere_private.known_photos p
LEFT JOIN belvedere_private.poses c USING (site_id, photo_id);

CREATE OR REPLACE VIEW belvedere.withheld_areas AS
SELECT name, reason, ST_Area(area) AS area_m2, area::geometry(MultiPolygon, 4326) AS footprint
FROM belvedere_private.withheld_areas;

COMMENT ON VIEW belvedere.withheld_areas IS 'Areas where nothing is recommended, for any site.';
COMMENT ON COLUMN belvedere.withheld_areas.name IS 'The area''s name.';
COMMENT ON COLUMN belvedere.withheld_areas.reason IS 'Why it is withheld.';
COMMENT ON COLUMN belvedere.withheld_areas.area_m2 IS 'Its size in square metres.';
COMMENT ON COLUMN belvedere.withheld_areas.footprint IS 'Its outline.';

-- Unless it uses an index, PostGIS does not compare the bounding boxes of geographies first.
CREATE OR REPLACE FUNCTION belvedere.touches_withheld(shape geography) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE SECURITY DEFINER SET search_path FROM CURRENT
RETURN EXISTS (SELECT FROM belvedere_private.withheld_areas WHERE area && shape AND ST_Intersects(area, shape));

COMMENT ON FUNCTION belvedere.touches_withheld IS
'Whether a point or an outline touches a withheld area. Example: SELECT touches_withheld(ST_Point(2.2945, 48.8584, 4326))';

CREATE OR REPLACE VIEW belvedere_private.withheld_photos AS
SELECT p.site_id, p.photo_id
FROM belvedere_private.photo_places p
WHERE EXISTS (SELECT FROM belvedere_private.withheld_areas)
    AND EXISTS (SELECT FROM belvedere_private.withheld_areas w WHERE ST_Intersects(w.area, p.place));
