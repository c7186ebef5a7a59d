-- The photos, who took them, and their scores.

CREATE OR REPLACE VIEW belvedere.photographers AS
SELECT photographer_id, name, source
FROM belvedere_private.photographers;

COMMENT ON VIEW belvedere.photographers IS 'The known authors of photos.';
COMMENT ON COLUMN belvedere.photographers.photographer_id IS 'The photographer''s id.';
COMMENT ON COLUMN belvedere.photographers.name IS 'The name to credit.';
COMMENT ON COLUMN belvedere.photographers.source IS 'The kind of source in which the photographer was found.';

CREATE OR REPLACE VIEW belvedere.photos AS
SELECT
    sites.name AS site, photos.photo_id, photos.source_ref, photos.source_id,
    photos.photographer_id, photographers.name AS photographer,
    photos.taken_at, photos.uploaded_at,
    photos.tagged_location::geometry(Point, 4326),
    ST_Y(photos.tagged_location) AS tagged_latitude, ST_X(photos.tagged_location) AS tagged_longitude,
    -- Outside a subquery, its stated cost tempts the planner to scan all sites in parallel.
    (SELECT ST_Distance(photos.tagged_location::geography, sites.location::geography)) AS distance_m,
    photos.title, photos.licence, photos.page_url,
    coalesce(photos.excluded, photos.outcome, 'pending') AS status,
    -- An outcome outlives the photo's exclusion until the site is next published.
    nullif(concat_ws('; ', CASE WHEN photos.excluded IS NULL THEN photos.outcome_reason END, photos.reason), '') AS reason,
    CASE WHEN photos.excluded IS NULL THEN photos.original_id END AS copy_of_photo_id,
    EXISTS (SELECT FROM belvedere_private.withheld_areas) AND (
        SELECT count(*) > 0 FROM belvedere_private.withheld_photos w
        WHERE w.photo_id = coalesce(photos.original_id, photos.photo_id)
    ) AS is_withheld
FROM belvedere_private.known_photos photos
JOIN belvedere_private.sites USING (site_id)
LEFT JOIN belvedere_private.photographers USING (photographer_id);

COMMENT ON VIEW belvedere.photos IS
    'Every photo that was loaded, used or not. One that stands for copies has the author, dates, tag and licence '
    'that only they give.';
COMMENT ON COLUMN belvedere.photos.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.photos.photo_id IS 'The photo''s id, unique across sites.';
COMMENT ON COLUMN belvedere.photos.source_ref IS 'The photo''s path, URL or id at its source.';
COMMENT ON COLUMN belvedere.photos.source_id IS 'Its source, as in sources.';
COMMENT ON COLUMN belvedere.photos.photographer_id IS 'The photographer''s id. Null if the author is unknown.';
COMMENT ON COLUMN belvedere.photos.photographer IS 'The photographer''s name.';
COMMENT ON COLUMN belvedere.photos.taken_at IS 'When the photo was taken, by the local clock. Midnight if only the date is known.';
COMMENT ON COLUMN belvedere.photos.uploaded_at IS 'When the photo was uploaded to its source.';
COMMENT ON COLUMN belvedere.photos.tagged_location IS
    'Where GPS or the photographer put the photo. The reconstructed position is in poses.';
COMMENT ON COLUMN belvedere.photos.tagged_latitude IS 'The tag''s latitude, in degrees north.';
COMMENT ON COLUMN belvedere.photos.tagged_longitude IS 'The tag''s longitude, in degrees east.';
COMMENT ON COLUMN belvedere.photos.distance_m IS 'The distance from the tag to the site''s centre.';
COMMENT ON COLUMN belvedere.photos.title IS 'The photo''s title at its source.';
COMMENT ON COLUMN belvedere.photos.licence IS 'The licence under which the photo is published.';
COMMENT ON COLUMN belvedere.photos.page_url IS 'The photo''s page at its source, for the credit.';
COMMENT ON COLUMN belvedere.photos.status IS
    'Used: posed or matched. Not used: unmatched, featureless, copy, too_far, unreadable, no_picture or '
    'withdrawn. Waiting for a refresh: pending.';
COMMENT ON COLUMN belvedere.photos.reason IS 'Why the photo has its status, and which of its values were ignored.';
COMMENT ON COLUMN belvedere.photos.copy_of_photo_id IS 'For a copy, the photo that counts in its place.';
COMMENT ON COLUMN belvedere.photos.is_withheld IS 'Whether it was taken in a withheld area. Exports leave it out.';

CREATE OR REPLACE VIEW belvedere.scores AS
SELECT sites.name AS site, scores.photo_id, scores.score, scores.model_version
FROM belvedere_private.scores
JOIN belvedere_private.sites USING (site_id);

COMMENT ON VIEW belvedere.scores IS 'How good ViewNet finds each readable photo.';
COMMENT ON COLUMN belvedere.scores.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.scores.photo_id IS 'The photo''s id.';
COMMENT ON COLUMN belvedere.scores.score IS 'From 1 (poor) to 4 (excellent).';
COMMENT ON COLUMN belvedere.scores.model_version IS 'The version of ViewNet that gave the score.';
