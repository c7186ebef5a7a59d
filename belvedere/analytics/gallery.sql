-- name: photos
SELECT photo_id, encode(content_hash, 'hex') AS content_hash, title, a.name AS photographer, licence, page_url,
    kind = 'flickr' OR coalesce(page_url ~* '^https?://([^/]+\.)?(flickr\.com|flic\.kr)/', false) AS is_from_flickr
FROM unnest(:photo_ids::bigint[]) WITH ORDINALITY AS wanted (photo_id, position)
JOIN known_photos p USING (photo_id)
JOIN pictures USING (picture_id)
JOIN sources USING (source_id)
LEFT JOIN photographers a USING (photographer_id)
WHERE excluded IS NULL AND (:withheld_too OR NOT EXISTS (SELECT FROM withheld_photos w WHERE w.photo_id = p.photo_id))
ORDER BY position;

-- name: jpeg
SELECT CASE WHEN :large THEN working_copy ELSE thumbnail END AS jpeg
FROM pictures i
WHERE content_hash = decode(:content_hash, 'hex')
    AND EXISTS (SELECT FROM photos p WHERE p.picture_id = i.picture_id AND excluded IS NULL);

-- name: highest_scored
SELECT photo_id
FROM scores c
JOIN outcomes USING (site_id, photo_id)
WHERE site_id = :site_id AND status <> 'copy'
    AND NOT EXISTS (SELECT FROM withheld_photos w WHERE w.photo_id = c.photo_id)
ORDER BY score DESC, photo_id
LIMIT :count;

-- name: signature_views
SELECT v.*, ARRAY(
    SELECT m.photo_id FROM belvedere.canonical_photos m
    WHERE m.canonical_photo_id = v.photo_id
    ORDER BY m.inliers DESC, m.photo_id
    LIMIT :alike
) AS alike_ids
FROM belvedere.canonical_views v
WHERE site = :site
ORDER BY rank;
