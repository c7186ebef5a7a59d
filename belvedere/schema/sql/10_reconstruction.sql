-- The match graph, and the cameras that structure from motion placed.

CREATE OR REPLACE VIEW belvedere.matches AS
SELECT sites.name AS site, matches.photo_a, matches.photo_b, matches.inliers
FROM belvedere_private.matches
JOIN belvedere_private.sites USING (site_id);

COMMENT ON VIEW belvedere.matches IS 'Pairs of photos that show the same thing, each pair once.';
COMMENT ON COLUMN belvedere.matches.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.matches.photo_a IS 'The lower photo_id of the pair.';
COMMENT ON COLUMN belvedere.matches.photo_b IS 'The higher photo_id of the pair.';
COMMENT ON COLUMN belvedere.matches.inliers IS 'How many matched features agree with the pair''s geometry.';

CREATE OR REPLACE VIEW belvedere.poses AS
SELECT
    sites.name AS site, poses.photo_id, poses.model_id, poses.x, poses.y, poses.z,
    poses.location, ST_Y(poses.location) AS latitude, ST_X(poses.location) AS longitude, models.accuracy_m,
    CASE WHEN poses.location IS NOT NULL THEN poses.yaw_deg END AS heading_deg,
    poses.yaw_deg, poses.pitch_deg, poses.roll_deg, poses.focal_35mm, poses.point_count
FROM belvedere_private.poses
JOIN belvedere_private.sites USING (site_id)
LEFT JOIN belvedere_private.models USING (model_id);

COMMENT ON VIEW belvedere.poses IS 'Where each posed photo was taken from, and which way its camera faced.';
COMMENT ON COLUMN belvedere.poses.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.poses.photo_id IS 'The photo''s id.';
COMMENT ON COLUMN belvedere.poses.model_id IS
    'The 3D model that holds the pose. A model that is not georeferenced has a frame of its own, in which '
    'the subject is at x = y = 0 and the cameras'' median distance from it is 1.';
COMMENT ON COLUMN belvedere.poses.x IS 'Metres east of the site''s centre, or else to the crowd''s right in the model''s frame.';
COMMENT ON COLUMN belvedere.poses.y IS 'Metres north of the site''s centre, or else ahead of the crowd in the model''s frame.';
COMMENT ON COLUMN belvedere.poses.z IS 'Height above the model''s median camera, in the unit of x and y.';
COMMENT ON COLUMN belvedere.poses.location IS 'The camera''s position. Null unless the model is georeferenced.';
COMMENT ON COLUMN belvedere.poses.latitude IS 'The camera''s latitude, in degrees north.';
COMMENT ON COLUMN belvedere.poses.longitude IS 'The camera''s longitude, in degrees east.';
COMMENT ON COLUMN belvedere.poses.accuracy_m IS 'The likely error of the location.';
COMMENT ON COLUMN belvedere.poses.heading_deg IS
    'The compass heading, clockwise from north. Null unless the model is georeferenced.';
COMMENT ON COLUMN belvedere.poses.yaw_deg IS 'The camera''s direction, clockwise from the y axis. Never null.';
COMMENT ON COLUMN belvedere.poses.pitch_deg IS 'How far the camera was tilted up from level.';
COMMENT ON COLUMN belvedere.poses.roll_deg IS 'How far the camera was turned about its line of sight.';
COMMENT ON COLUMN belvedere.poses.focal_35mm IS 'The focal length, in millimetres on a full-frame camera.';
COMMENT ON COLUMN belvedere.poses.point_count IS 'How many of the model''s 3D points the photo shows.';
