-- What people think of the photos, and what ViewNet has learned from it.

CREATE OR REPLACE VIEW belvedere.ratings AS
SELECT sites.name AS site, coalesce(shown.photo_id, ratings.photo_id) AS photo_id,
       ratings.rater, ratings.rating, ratings.rated_at,
       encode(ratings.content_hash, 'hex') AS content_sha256,
       shown.photo_id IS NOT NULL AS in_play
FROM belvedere_private.ratings
-- The photo that holds the rated picture now, which is another one after a move.
LEFT JOIN LATERAL (
    SELECT photos.site_id, photos.photo_id
    FROM belvedere_private.pictures JOIN belvedere_private.photos USING (picture_id)
    WHERE pictures.content_hash = ratings.content_hash AND photos.excluded IS NULL
    ORDER BY photos.photo_id IS DISTINCT FROM ratings.photo_id, photos.site_id IS DISTINCT FROM ratings.site_id,
             photos.photo_id
    LIMIT 1
) AS shown ON true
LEFT JOIN belvedere_private.sites ON sites.site_id = coalesce(shown.site_id, ratings.site_id);

COMMENT ON VIEW belvedere.ratings IS 'People''s ratings: one for each picture and rater.';
COMMENT ON COLUMN belvedere.ratings.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.ratings.photo_id IS 'The photo that holds the rated picture, or that last did.';
COMMENT ON COLUMN belvedere.ratings.rater IS 'Who gave the rating, or the table that it came from.';
COMMENT ON COLUMN belvedere.ratings.rating IS 'From 1 (very bad) to 4 (perfect).';
COMMENT ON COLUMN belvedere.ratings.rated_at IS 'When the rating was given or last changed.';
COMMENT ON COLUMN belvedere.ratings.content_sha256 IS 'The SHA-256 of the rated file, which identifies it.';
COMMENT ON COLUMN belvedere.ratings.in_play IS
    'Whether training uses the rating. It waits while its file is withdrawn, changed or too far away.';

CREATE OR REPLACE VIEW belvedere.model_versions AS
SELECT version::text AS model_version, is_live, backbone, uses_pose, rated_photos,
       round(spearman::numeric, 3)::float8 AS spearman, round(rmse::numeric, 3)::float8 AS rmse,
       round(accuracy::numeric, 3)::float8 AS accuracy, trained_at
FROM belvedere_private.viewnets
UNION ALL
SELECT '0', NOT EXISTS (SELECT FROM belvedere_private.viewnets WHERE is_live), 'embedding', false, 0,
       NULL, NULL, NULL, NULL;

COMMENT ON VIEW belvedere.model_versions IS 'The versions of ViewNet. Version 0 is made from text prompts.';
COMMENT ON COLUMN belvedere.model_versions.model_version IS 'The version, as in scores.';
COMMENT ON COLUMN belvedere.model_versions.is_live IS 'Whether this version scores the photos now.';
COMMENT ON COLUMN belvedere.model_versions.backbone IS 'What the image branch reads: embedding or resnet18.';
COMMENT ON COLUMN belvedere.model_versions.uses_pose IS 'Whether the camera''s position counts.';
COMMENT ON COLUMN belvedere.model_versions.rated_photos IS 'How many rated photos there were at training.';
COMMENT ON COLUMN belvedere.model_versions.spearman IS 'The rank correlation with held-out ratings.';
COMMENT ON COLUMN belvedere.model_versions.rmse IS 'The root mean squared error on held-out ratings, in points.';
COMMENT ON COLUMN belvedere.model_versions.accuracy IS
    'The share of held-out photos whose score and rating round to the same whole number.';
COMMENT ON COLUMN belvedere.model_versions.trained_at IS 'When the version was trained.';
