-- Where the main object is in each photo.

CREATE OR REPLACE VIEW belvedere.object_boxes AS
SELECT sites.name AS site, photo_id, left_px, top_px, right_px, bottom_px, width AS width_px, height AS height_px
FROM belvedere_private.object_boxes
JOIN belvedere_private.photos USING (site_id, picture_id)
JOIN belvedere_private.pictures USING (picture_id)
JOIN belvedere_private.sites USING (site_id)
WHERE excluded IS NULL;

COMMENT ON VIEW belvedere.object_boxes IS
    'The box round each photo''s main object, for the sites that were added with --object-box.';
COMMENT ON COLUMN belvedere.object_boxes.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.object_boxes.photo_id IS 'The photo''s id.';
COMMENT ON COLUMN belvedere.object_boxes.left_px IS 'The box''s left edge, from the left of the upright working copy.';
COMMENT ON COLUMN belvedere.object_boxes.top_px IS 'Its top edge, from the top.';
COMMENT ON COLUMN belvedere.object_boxes.right_px IS 'Its right edge, from the left.';
COMMENT ON COLUMN belvedere.object_boxes.bottom_px IS 'Its bottom edge, from the top.';
COMMENT ON COLUMN belvedere.object_boxes.width_px IS 'The working copy''s width.';
COMMENT ON COLUMN belvedere.object_boxes.height_px IS 'The working copy''s height.';
