-- name: scene
SELECT scene FROM models WHERE model_id = :model_id;

-- name: of_pose
SELECT ST_Y(spot) AS latitude, ST_X(spot) AS longitude,
    sqrt((m.accuracy_m * :leverage::float8) ^ 2 + :error_m::float8 ^ 2) AS accuracy_m,
    :heading_deg::float8 AS heading_deg,
    belvedere.touches_withheld(spot) AS is_withheld
FROM models m
JOIN sites s USING (site_id), from_frame(s.location, :east_m, :north_m) AS spot
WHERE m.model_id = :model_id AND m.accuracy_m IS NOT NULL;

-- name: of_photos
-- A photo's place is its pose or else its tag, unless the tag was turned down as a place to stand. The
-- accuracy rests on how far from the chosen photo the others that match it were taken.
WITH placed AS NOT MATERIALIZED (
    SELECT p.photo_id, coalesce(c.location, p.tagged_location)::geography AS place,
        coalesce(m.accuracy_m, shot.accuracy_m, :usual_gap_m) AS accuracy_m
    FROM photos p
    LEFT JOIN poses c USING (photo_id)
    LEFT JOIN models m USING (model_id)
    LEFT JOIN shots shot USING (photo_id)
    WHERE p.excluded IS NULL AND (
        coalesce(c.location, shot.location) IS NOT NULL
        OR p.tagged_location IS NOT NULL AND NOT EXISTS (
            SELECT FROM subject_photos o JOIN subjects s ON (s.site_id, s.rank) = (o.site_id, o.subject_rank)
            WHERE o.photo_id = p.photo_id AND s.is_landmark
        )
    )
),
hit AS MATERIALIZED (
    SELECT * FROM unnest(:photo_ids::bigint[], :inliers::integer[]) AS hit (photo_id, inliers) JOIN placed USING (photo_id)
),
chosen AS (
    SELECT *
    FROM hit
    ORDER BY (SELECT sum(other.inliers * ST_Distance(hit.place, other.place)) FROM hit other), photo_id
    LIMIT 1
)
SELECT ST_Y(place::geometry) AS latitude, ST_X(place::geometry) AS longitude,
    sqrt(accuracy_m ^ 2 + gap_m ^ 2) AS accuracy_m, NULL AS heading_deg,
    belvedere.touches_withheld(place) AS is_withheld
FROM chosen
CROSS JOIN LATERAL (
    SELECT greatest(
        percentile_cont(0.5) WITHIN GROUP (ORDER BY ST_Distance(other.place, chosen.place)),
        CASE WHEN count(*) < :min_neighbours THEN :usual_gap_m END
    ) AS gap_m
    FROM matches
    JOIN placed other ON other.photo_id = photo_a + photo_b - chosen.photo_id
    WHERE chosen.photo_id IN (photo_a, photo_b)
) AS neighbours;
