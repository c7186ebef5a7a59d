-- name: inputs
-- A digest of all that a site's results depend on, and whether they were published from just that.
-- Scores by another ViewNet than the live one are left by a `train` that was interrupted.
SELECT now.digest, now.digest IS NOT DISTINCT FROM publications.digest AND NOT EXISTS (
    SELECT FROM scores
    WHERE scores.site_id = sites.site_id
        AND model_version <> (SELECT coalesce(max(version), 0)::text FROM viewnets WHERE is_live)
) AS is_published
FROM sites
LEFT JOIN publications USING (site_id)
CROSS JOIN LATERAL (
    SELECT sha256(convert_to(concat(
        :version::text, (sites.location, asked_location, time_zone),
        string_agg(
            (photo_id, picture_id, photographer_id, tagged_location, taken_at, extract(epoch FROM uploaded_at), licence, page_url)::text,
            '' ORDER BY photo_id
        )
    ), 'UTF8')) AS digest
    FROM photos
    WHERE photos.site_id = sites.site_id AND excluded IS NULL
) AS now
WHERE site_id = :site_id;

-- name: mark_published
INSERT INTO publications (site_id, digest) VALUES (:site_id, :digest)
ON CONFLICT (site_id) DO UPDATE SET digest = excluded.digest;
