-- name: any_photo_from
SELECT 1 FROM photos
WHERE site_id = :site_id AND source_id = :source_id AND excluded IS DISTINCT FROM 'withdrawn'
LIMIT 1;

-- name: analyse
ANALYZE listed (source_id, address, version, account, picture_id);

-- name: missed
-- As listings. A source may check only so many a night: those with a picture first, and others each time.
-- Their files are known already, so the `url` is never fetched.
SELECT source_ref, f.address, f.version, f.address AS url, who.account, who.name AS photographer,
       ST_Y(tagged_location) AS latitude, ST_X(tagged_location) AS longitude,
       p.taken_at, uploaded_at, title, p.licence, page_url
FROM photos AS p
LEFT JOIN photographers AS who USING (photographer_id)
LEFT JOIN files AS f ON f.site_id = :site_id AND f.address = p.source_ref AND f.version IS NOT NULL
WHERE p.site_id = :site_id AND source_id = :source_id AND excluded IS DISTINCT FROM 'withdrawn'
  AND NOT EXISTS (SELECT FROM listed AS l WHERE l.source_ref = p.source_ref)
ORDER BY p.picture_id IS NULL, random();
