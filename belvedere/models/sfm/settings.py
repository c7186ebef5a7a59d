"""Where Belvedere's incremental mapping differs from COLMAP's defaults."""

import pycolmap


def mapper_settings() -> pycolmap.IncrementalPipelineOptions:
    # One thread and a fixed seed give the same model each time.
    settings = pycolmap.IncrementalPipelineOptions(num_threads=1, random_seed=0, extract_colors=False)
    # A long lens has a large distortion term even when the effect is slight; COLMAP would drop the camera.
    settings.max_extra_param = 100
    # On a flat façade, a first guess at distortion ruins the guess at the focal length.
    settings.mapper.abs_pose_refine_extra_params = False
    # Fewer inliers than COLMAP asks of its larger pictures, under a tighter tolerance.
    settings.mapper.abs_pose_min_num_inliers = 20
    settings.mapper.abs_pose_max_error = 6
    return settings
