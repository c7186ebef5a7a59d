-- name: spatial_types
SELECT oid FROM pg_type WHERE typname IN ('geometry', 'geography');

-- name: as_text
-- Seven decimals of a degree are a centimetre.
SELECT array_agg(ST_AsText(shape::geometry, 7) ORDER BY place)
FROM unnest(:shapes::text[]) WITH ORDINALITY AS shapes (shape, place);

-- name: views
SELECT viewname FROM pg_views WHERE schemaname = 'belvedere' ORDER BY viewname;
