-- Sites, their sources, and the record of their refreshes.

CREATE OR REPLACE VIEW belvedere.sites AS
SELECT
    name AS site, location, ST_Y(location) AS latitude, ST_X(location) AS longitude,
    radius_m, time_zone, refreshed_at
FROM belvedere_private.sites;

COMMENT ON VIEW belvedere.sites IS 'The landmarks, one row each.';
COMMENT ON COLUMN belvedere.sites.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.sites.location IS
    'The centre: as given with --at, or else the densest cluster of tags. Null if nothing places the site.';
COMMENT ON COLUMN belvedere.sites.latitude IS 'The centre''s latitude, in degrees north.';
COMMENT ON COLUMN belvedere.sites.longitude IS 'The centre''s longitude, in degrees east.';
COMMENT ON COLUMN belvedere.sites.radius_m IS 'Photos tagged farther than this from the centre are left out.';
COMMENT ON COLUMN belvedere.sites.time_zone IS 'The IANA time zone at the centre.';
COMMENT ON COLUMN belvedere.sites.refreshed_at IS 'When the site was last brought up to date.';

CREATE OR REPLACE VIEW belvedere.sources AS
SELECT sites.name AS site, source_id, kind, address, (
    SELECT count(*) FROM belvedere_private.photos
    WHERE (photos.site_id, photos.source_id) = (sources.site_id, sources.source_id)
) AS photo_count
FROM belvedere_private.sources
JOIN belvedere_private.sites USING (site_id);

COMMENT ON VIEW belvedere.sources IS 'Where each site''s photos come from.';
COMMENT ON COLUMN belvedere.sources.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.sources.source_id IS 'The source''s id.';
COMMENT ON COLUMN belvedere.sources.kind IS 'The kind of source, such as folder, table, commons or flickr.';
COMMENT ON COLUMN belvedere.sources.address IS 'Its path or search, as `belvedere remove --source` takes it.';
COMMENT ON COLUMN belvedere.sources.photo_count IS 'Its rows in photos. A photo that several sources list belongs to one.';

-- Of all that a user can set for a site. A run records it, so a later change shows that a refresh is due.
CREATE OR REPLACE FUNCTION belvedere_private.settings_digest(of_site bigint) RETURNS text
LANGUAGE sql STABLE
RETURN (
    SELECT encode(sha256(convert_to((
        asked_location, radius_m, category, max_downloads, coalesce(object_box, false), import_id,
        ARRAY(SELECT source_id FROM belvedere_private.sources WHERE site_id = of_site ORDER BY source_id)
    )::text, 'UTF8')), 'hex')
    FROM belvedere_private.sites
    LEFT JOIN belvedere_private.recipes USING (site_id)
    WHERE site_id = of_site
);

-- The key of the advisory lock that is held by whoever changes a site's results.
CREATE OR REPLACE FUNCTION belvedere_private.site_lock(site_id bigint) RETURNS bigint
LANGUAGE sql IMMUTABLE
RETURN hashtextextended('belvedere: site', site_id);

CREATE OR REPLACE VIEW belvedere.runs AS
SELECT
    runs.run_id, sites.name AS site, runs.started_at, runs.finished_at, runs.status, runs.error,
    extract(epoch FROM runs.finished_at - runs.started_at)::float8 AS seconds,
    (
        SELECT coalesce(jsonb_object_agg(stage, counts || jsonb_build_object('seconds', seconds)), '{}')
        FROM belvedere_private.run_stages
        WHERE run_stages.run_id = runs.run_id
    ) AS stages
FROM belvedere_private.runs
JOIN belvedere_private.sites USING (site_id);

COMMENT ON VIEW belvedere.runs IS 'Each refresh of each site.';
COMMENT ON COLUMN belvedere.runs.run_id IS 'The run''s id. Later runs have higher ids.';
COMMENT ON COLUMN belvedere.runs.site IS 'The site''s name.';
COMMENT ON COLUMN belvedere.runs.started_at IS 'When the run began.';
COMMENT ON COLUMN belvedere.runs.finished_at IS 'When the run ended. Null if it has not, or was killed.';
COMMENT ON COLUMN belvedere.runs.status IS 'One of running, ok, failed and interrupted.';
COMMENT ON COLUMN belvedere.runs.error IS 'Why the run failed.';
COMMENT ON COLUMN belvedere.runs.seconds IS 'How long the run took.';
COMMENT ON COLUMN belvedere.runs.stages IS
    'An object with each stage''s counts and its seconds, under the stage''s name.';
