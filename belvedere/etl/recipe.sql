-- name: read
SELECT object_box, import_id, published FROM recipes WHERE site_id = :site_id;

-- name: set_object_box
INSERT INTO recipes (site_id, object_box) VALUES (:site_id, :on)
ON CONFLICT (site_id) DO UPDATE SET object_box = excluded.object_box;

-- name: set_import
INSERT INTO recipes (site_id, import_id) VALUES (:site_id, :import_id)
ON CONFLICT (site_id) DO UPDATE SET import_id = excluded.import_id;

-- name: mark_followed
WITH unused AS (DELETE FROM object_boxes WHERE site_id = :site_id AND NOT :object_box)
UPDATE recipes SET published = :name WHERE site_id = :site_id;
