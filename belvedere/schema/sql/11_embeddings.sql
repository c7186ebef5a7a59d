-- An embedding stays in its row, and only the features are stored apart. `locate` then reads a site's
-- embeddings in one sweep, and not each from its own page among the features.

ALTER TABLE belvedere_private.descriptions SET (toast_tuple_target = 4000);
