-- name: site
SELECT name, (SELECT count(*) FROM outcomes WHERE site_id = :site_id) AS picture_count
FROM sites
WHERE site_id = :site_id;

-- name: models
-- Those that pose the landmark's photos, largest first.
SELECT m.model_id, m.accuracy_m, m.reason, m.subject_x, m.subject_y, count(*) AS photo_count
FROM unnest(:photo_ids::bigint[]) WITH ORDINALITY AS member (photo_id, position)
JOIN poses USING (photo_id)
JOIN models m USING (model_id)
GROUP BY m.model_id
ORDER BY count(*) DESC, min(position);

-- name: usable_tags
-- The landmark's photos that the models do not pose and whose tags are a place to stand. x and y are the
-- landmark or, without a model, the middle of the tags.
WITH pin AS (
    SELECT ST_AsBinary(p.tagged_location) AS spot
    FROM ballots(:site_id) b
    JOIN known_photos p USING (photo_id)
    WHERE p.tagged_location IS NOT NULL
    GROUP BY 1
    HAVING count(*) >= :pin_photos OR count(DISTINCT p.photographer_id) > 1
),
member AS MATERIALIZED (
    SELECT p.photo_id, c.photo_id IS NOT NULL AS is_posed,
        ST_Distance(coalesce(ST_Point(c.x, c.y), tag), ST_Point(:x, :y)) AS distance,
        ST_Distance(ST_Point(c.x, c.y), tag) AS tag_error
    FROM unnest(:photo_ids::bigint[]) AS member (photo_id)
    JOIN known_photos p USING (photo_id)
    JOIN sites t USING (site_id)
    LEFT JOIN poses c ON c.photo_id = p.photo_id AND c.model_id = ANY (:model_ids::bigint[])
    LEFT JOIN pin ON pin.spot = ST_AsBinary(p.tagged_location)
    CROSS JOIN to_frame(t.location, CASE WHEN pin.spot IS NULL THEN p.tagged_location END) AS frame (tag)
),
usual AS MATERIALIZED (
    SELECT
        -- A tag much nearer than anyone stood was dropped on the landmark itself.
        coalesce(min(distance) FILTER (WHERE is_posed) / 2, 0) AS nearest,
        greatest(:never_far_m, max(distance) FILTER (WHERE is_posed), :far_factor * coalesce(
            percentile_cont(0.5) WITHIN GROUP (ORDER BY distance) FILTER (WHERE is_posed),
            percentile_cont(0.5) WITHIN GROUP (ORDER BY distance)
        )) AS farthest,
        CASE WHEN count(tag_error) < :min_tags_to_measure THEN :usual_error_m
            ELSE percentile_cont(0.5) WITHIN GROUP (ORDER BY tag_error) END AS error_m
    FROM member
)
SELECT photo_id, error_m
FROM member, usual
WHERE NOT is_posed AND distance BETWEEN nearest AND farthest;

-- name: clear
WITH landmark AS (DELETE FROM landmarks WHERE site_id = :site_id)
DELETE FROM shots WHERE site_id = :site_id;

-- name: add_shots
WITH placed AS (
    SELECT photo_id, 'pose' AS placed_by, c.x, c.y, c.z, c.location, m.accuracy_m, c.yaw_deg, c.pitch_deg, c.focal_35mm
    FROM unnest(:photo_ids::bigint[]) AS member (photo_id)
    JOIN poses c USING (photo_id)
    JOIN models m USING (model_id)
    WHERE model_id = ANY (:model_ids::bigint[])
    UNION ALL
    SELECT photo_id, 'tag', ST_X(tag), ST_Y(tag), 0, p.tagged_location,
        greatest(:tag_error_m::float8, (SELECT min(accuracy_m) FROM models WHERE model_id = ANY (:model_ids::bigint[]))),
        -- Within its own error of the landmark, a tag says nothing of the direction.
        CASE WHEN ST_Distance(tag, landmark) > :tag_error_m::float8 THEN degrees(ST_Azimuth(tag, landmark)) END,
        NULL, i.focal_35mm
    FROM unnest(:tagged_ids::bigint[]) AS member (photo_id)
    JOIN known_photos p USING (photo_id)
    JOIN pictures i USING (picture_id)
    JOIN sites t USING (site_id),
        LATERAL (SELECT to_frame(t.location, p.tagged_location) AS tag) framed, ST_Point(:x, :y) landmark
)
INSERT INTO shots (
    site_id, voter, photographer_id, score, taken_at, standing,
    photo_id, placed_by, x, y, z, location, accuracy_m, yaw_deg, pitch_deg, focal_35mm
)
SELECT :site_id, b.voter, b.photographer_id, s.score, p.taken_at,
    row_number() OVER (ORDER BY placed_by = 'tag', s.score DESC, b.content_hash), placed.*
FROM placed
JOIN ballots(:site_id) b USING (photo_id)
JOIN known_photos p USING (photo_id)
JOIN scores s USING (photo_id);

-- name: add_landmark
-- Every figure is a median or a mode over voters, and the cell size is a power of two, so that neither a stray
-- camera nor one keen photographer moves the grid.
WITH seen AS (
    SELECT voter, accuracy_m, sqrt((x - :x::float8) ^ 2 + (y - :y::float8) ^ 2) AS distance,
        atan2d(x - :x::float8, y - :y::float8) AS bearing_deg, 1.0 / count(*) OVER (PARTITION BY voter) AS weight
    FROM shots
    WHERE site_id = :site_id
),
usual AS (
    SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY distance) AS distance,
        percentile_cont(0.5) WITHIN GROUP (ORDER BY accuracy_m) AS accuracy_m
    FROM (SELECT avg(distance) AS distance, avg(accuracy_m) AS accuracy_m FROM seen GROUP BY voter) voters
),
bearing AS (
    SELECT round(bearing_deg) AS deg, sum(weight)::float8 AS weight FROM seen WHERE bearing_deg IS NOT NULL GROUP BY 1
),
-- Not the mean bearing, which would lie between two crowds, where nobody stands. The kernel is 15 degrees wide.
crowd AS (
    SELECT here.deg
    FROM bearing here, bearing other
    GROUP BY here.deg
    ORDER BY sum(other.weight * exp(15 * cosd(here.deg - other.deg)))::float4 DESC, here.deg
    LIMIT 1
)
INSERT INTO landmarks (site_id, counts_photographers, on_earth, x, y, crowd_bearing_deg, crowd_distance, cell_size, note)
SELECT :site_id, counts_photographers(:site_id), :on_earth, :x, :y, (SELECT deg FROM crowd), distance,
    CASE WHEN EXISTS (SELECT FROM seen) THEN 2 ^ round(ln(greatest(distance / :cells, accuracy_m, 0.001)) / ln(2)) END, :note
FROM usual;
