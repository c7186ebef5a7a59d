-- Who votes, and where each photo of a landmark was taken.

-- Photographers are counted unless most are unknown, or there are too few to be a crowd.
CREATE OR REPLACE FUNCTION belvedere_private.counts_photographers(of_site bigint) RETURNS boolean
LANGUAGE sql STABLE
RETURN (
    SELECT count(DISTINCT p.photographer_id) >= 3 AND 2 * count(p.photographer_id) >= count(*)
    FROM belvedere_private.known_photos p
    WHERE p.site_id = of_site AND p.outcome <> 'copy'
);

-- A site's distinct pictures and whose vote each carries. Where photographers count, the unknown ones share
-- voter 0, since they may all be one person.
CREATE OR REPLACE FUNCTION belvedere_private.ballots(of_site bigint)
RETURNS TABLE (photo_id bigint, voter bigint, photographer_id bigint, content_hash bytea)
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH rule AS MATERIALIZED (SELECT belvedere_private.counts_photographers(of_site) AS by_person)
    SELECT p.photo_id, CASE WHEN by_person THEN coalesce(p.photographer_id, 0) ELSE p.photo_id END,
        CASE WHEN by_person THEN p.photographer_id END, i.content_hash
    FROM belvedere_private.known_photos p
    JOIN belvedere_private.pictures i USING (picture_id)
    CROSS JOIN rule
    WHERE p.site_id = of_site AND p.outcome <> 'copy';
END;

-- The shots that may be recommended, each placed on the Earth and relative to the landmark.
CREATE OR REPLACE VIEW belvedere_private.open_shots AS
SELECT s.*,
    CASE WHEN l.on_earth THEN s.yaw_deg END AS heading_deg,
    CASE WHEN l.on_earth THEN seen.distance END AS distance_m,
    seen.distance / nullif(l.crowd_distance, 0) AS relative_distance,
    belvedere_private.signed_deg(l.crowd_bearing_deg - seen.bearing_deg) AS around_deg,
    belvedere_private.signed_deg(s.yaw_deg - seen.bearing_deg - 180) AS aim_deg,
    seen.distance
FROM belvedere_private.shots s
JOIN belvedere_private.landmarks l USING (site_id)
CROSS JOIN LATERAL (
    SELECT sqrt((s.x - l.x) ^ 2 + (s.y - l.y) ^ 2) AS distance, atan2d(s.x - l.x, s.y - l.y) AS bearing_deg
) seen
WHERE NOT EXISTS (SELECT FROM belvedere_private.withheld_areas)
    OR NOT EXISTS (SELECT FROM belvedere_private.withheld_photos w WHERE w.photo_id = s.photo_id);
