"""How a site is reconstructed where that is not the usual way: inside object boxes, or from given poses."""

from sqlalchemy import ARRAY, Boolean, Column, Double, Integer, LargeBinary, Table, Text

from belvedere.schema.tables.columns import metadata, part_of, required

# A site without a row is reconstructed the usual way.
recipes = Table(
    "recipes",
    metadata,
    part_of("sites.site_id", primary_key=True),
    required("object_box", Boolean, server_default="false"),
    Column("import_id", Text),  # New with each import of poses.
    required("published", Text, server_default=""),  # The recipe that the published scenes followed.
)

# VGG16's last pooling layer, whole, since the channels that matter change as a site grows.
feature_maps = Table(
    "feature_maps",
    metadata,
    part_of("pictures.picture_id", primary_key=True),
    required("channel_sums", LargeBinary),  # 512 float32.
    required("feature_map", LargeBinary),
)

# In pixels of the working copy.
object_boxes = Table(
    "object_boxes",
    metadata,
    part_of("sites.site_id", primary_key=True),
    part_of("pictures.picture_id", primary_key=True, index=True),
    required("channels", ARRAY(Integer)),
    required("left_px", Integer),
    required("top_px", Integer),
    required("right_px", Integer),
    required("bottom_px", Integer),
)

# Cameras of the upright working copies, in the frame and units of the model that they came from.
imported_poses = Table(
    "imported_poses",
    metadata,
    part_of("sites.site_id", primary_key=True),
    part_of("pictures.picture_id", primary_key=True, index=True),
    required("model", Integer),
    required("rotation", ARRAY(Double)),  # From the world to the camera, row by row.
    required("centre", ARRAY(Double)),
    required("focal_35mm", Double),
    required("principal_px", ARRAY(Double)),
    required("distortion", Double),
)
