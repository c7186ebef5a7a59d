-- The views that define a place.

CREATE OR REPLACE VIEW belvedere.canonical_views AS
SELECT t.name AS site, (row_number() OVER (PARTITION BY t.name ORDER BY c.rank))::integer AS rank,
    c.photo_id, c.pagerank, c.photo_count, c.photographer_count, coalesce(s.is_landmark, false) AS shows_landmark
FROM belvedere_private.canonical_views c
JOIN belvedere_private.sites t USING (site_id)
LEFT JOIN belvedere_private.subject_photos m USING (photo_id)
LEFT JOIN belvedere_private.subjects s ON s.site_id = c.site_id AND s.rank = m.subject_rank
WHERE NOT EXISTS (SELECT FROM belvedere_private.withheld_photos w WHERE w.photo_id = c.photo_id);

COMMENT ON VIEW belvedere.canonical_views IS 'The photos that sum up a site: each stands for a view that several people took, and no two match.';
COMMENT ON COLUMN belvedere.canonical_views.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.canonical_views.rank IS '1 for the view that stands for the most photographers.';
COMMENT ON COLUMN belvedere.canonical_views.photo_id IS 'The photo.';
COMMENT ON COLUMN belvedere.canonical_views.pagerank IS 'How representative it is; the PageRanks of a site''s photos sum to 1.';
COMMENT ON COLUMN belvedere.canonical_views.photo_count IS 'The other photos within its suppression radius.';
COMMENT ON COLUMN belvedere.canonical_views.photographer_count IS 'Known photographers of those, apart from its own; null where the site counts photos.';
COMMENT ON COLUMN belvedere.canonical_views.shows_landmark IS 'Whether it is among the landmark''s photos. A night view that matches none of them is not.';

CREATE OR REPLACE VIEW belvedere.canonical_photos AS
SELECT t.name AS site, m.view_id AS canonical_photo_id, m.photo_id, m.inliers
FROM belvedere_private.canonical_photos m
JOIN belvedere_private.canonical_views c ON c.photo_id = m.view_id
JOIN belvedere_private.sites t USING (site_id)
WHERE NOT EXISTS (SELECT FROM belvedere_private.withheld_photos w WHERE w.photo_id = m.photo_id)
    AND NOT EXISTS (SELECT FROM belvedere_private.withheld_photos w WHERE w.photo_id = m.view_id);

COMMENT ON VIEW belvedere.canonical_photos IS 'The photos that each canonical view stands for: those within its suppression radius.';
COMMENT ON COLUMN belvedere.canonical_photos.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.canonical_photos.canonical_photo_id IS 'The canonical view''s photo_id.';
COMMENT ON COLUMN belvedere.canonical_photos.photo_id IS 'A photo that it stands for.';
COMMENT ON COLUMN belvedere.canonical_photos.inliers IS 'Verified feature matches between the two.';

CREATE OR REPLACE VIEW belvedere.canonical_counts AS
SELECT t.name AS site, c.photo_count, c.distinct_count, c.canonical_count
FROM belvedere_private.canonical_counts c
JOIN belvedere_private.sites t USING (site_id);

COMMENT ON VIEW belvedere.canonical_counts IS 'How far canonical views compress each site, as in Table 1 of Yang et al.';
COMMENT ON COLUMN belvedere.canonical_counts.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.canonical_counts.photo_count IS 'Distinct pictures that took part.';
COMMENT ON COLUMN belvedere.canonical_counts.distinct_count IS 'Those left once every photo that matches a higher one is removed (modification 2).';
COMMENT ON COLUMN belvedere.canonical_counts.canonical_count IS 'Those left once the long tail is removed too (modification 3).';
