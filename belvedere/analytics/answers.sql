-- name: credits
SELECT source_ref, photographer, licence, page_url
FROM unnest(:photo_ids::bigint[]) WITH ORDINALITY AS wanted (photo_id, position)
JOIN belvedere.photos USING (photo_id)
ORDER BY position;

-- name: place
SELECT ST_AsText(point, 7) AS location, ST_Y(point) AS latitude, ST_X(point) AS longitude
FROM CAST(:location AS geometry) point;

-- name: canonical_views
SELECT * FROM belvedere.canonical_views WHERE site = (SELECT name FROM sites WHERE site_id = :site_id) ORDER BY rank;

-- name: summary
SELECT t.name AS site, l.counts_photographers, l.note, c.photo_count, c.distinct_count
FROM sites t
LEFT JOIN landmarks l USING (site_id)
LEFT JOIN canonical_counts c USING (site_id)
WHERE site_id = :site_id;

-- name: other_subjects
SELECT s.photo_count, ST_Y(s.location) AS latitude, ST_X(s.location) AS longitude, p.source_ref
FROM belvedere.subjects s
JOIN photos p ON p.photo_id = s.best_photo_id
WHERE s.site = (SELECT name FROM sites WHERE site_id = :site_id) AND NOT s.is_landmark
ORDER BY s.rank;

-- name: best_photos
SELECT c.score, p.source_ref
FROM ballots(:site_id) b
JOIN scores c USING (photo_id)
JOIN photos p USING (photo_id)
LEFT JOIN subject_photos m USING (photo_id)
LEFT JOIN subjects s ON s.site_id = m.site_id AND s.rank = m.subject_rank
WHERE (s.is_landmark OR NOT EXISTS (SELECT FROM subjects WHERE site_id = :site_id))
    AND photo_id NOT IN (SELECT photo_id FROM withheld_photos WHERE site_id = :site_id)
ORDER BY c.score DESC, b.content_hash
LIMIT least(:top::numeric, 1000);
