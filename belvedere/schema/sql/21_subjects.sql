-- What the photos of a site show, and which of those things is its landmark.

CREATE OR REPLACE VIEW belvedere.subjects AS
SELECT t.name AS site, s.rank, s.is_landmark,
    (CASE WHEN NOT belvedere.touches_withheld(s.location) THEN s.location END)::geometry(Point, 4326) AS location,
    s.placed_by, s.photo_count, s.photographer_count,
    (
        -- With a LIMIT, the planner would sort the scores of all sites.
        SELECT (array_agg(m.photo_id ORDER BY c.score DESC, m.photo_id))[1]
        FROM belvedere_private.subject_photos m
        JOIN belvedere_private.scores c USING (photo_id)
        WHERE m.site_id = s.site_id AND m.subject_rank = s.rank
            AND NOT EXISTS (SELECT FROM belvedere_private.withheld_photos w WHERE w.photo_id = m.photo_id)
    ) AS best_photo_id
FROM belvedere_private.subjects s
JOIN belvedere_private.sites t USING (site_id);

COMMENT ON VIEW belvedere.subjects IS 'The sights that a site''s photos show. Viewpoints are of the landmark only.';
COMMENT ON COLUMN belvedere.subjects.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.subjects.rank IS '1 for the most photographed subject of the site.';
COMMENT ON COLUMN belvedere.subjects.is_landmark IS 'Whether this is the subject at --at or, without that, the most photographed.';
COMMENT ON COLUMN belvedere.subjects.location IS 'Where the subject is; null if nothing tells, or that is in a withheld area.';
COMMENT ON COLUMN belvedere.subjects.placed_by IS '''model'': located by a georeferenced model. ''tags'': the middle of its photos'' tags.';
COMMENT ON COLUMN belvedere.subjects.photo_count IS 'Distinct pictures of the subject.';
COMMENT ON COLUMN belvedere.subjects.photographer_count IS 'Known photographers of those; null where the site counts photos.';
COMMENT ON COLUMN belvedere.subjects.best_photo_id IS 'Its photo with the highest score.';

CREATE OR REPLACE VIEW belvedere.landmarks AS
SELECT t.name AS site,
    CASE WHEN l.counts_photographers THEN 'photographers' ELSE 'photos' END AS counted_by,
    l.on_earth, l.cell_size, CASE WHEN l.on_earth THEN l.crowd_distance END AS crowd_distance_m, l.note
FROM belvedere_private.landmarks l
JOIN belvedere_private.sites t USING (site_id);

COMMENT ON VIEW belvedere.landmarks IS 'How to read each site''s viewpoints and canonical views.';
COMMENT ON COLUMN belvedere.landmarks.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.landmarks.counted_by IS '''photographers'', or ''photos'' where most authors are unknown or there are fewer than three.';
COMMENT ON COLUMN belvedere.landmarks.on_earth IS 'Whether the viewpoints have coordinates and compass headings.';
COMMENT ON COLUMN belvedere.landmarks.cell_size IS 'The side of a published grid cell: metres if on_earth, otherwise the units of poses.x. Null if no photo of the landmark has a place.';
COMMENT ON COLUMN belvedere.landmarks.crowd_distance_m IS 'How far the median photographer stands from the landmark.';
COMMENT ON COLUMN belvedere.landmarks.note IS 'What limits the answer, and the remedy; null if nothing does.';
