"""The 3D points of a site, and the cameras round them."""

import base64
from functools import partial
from typing import Any

import numpy as np

from belvedere.analytics.gallery import one_photo
from belvedere.analytics.point_cloud import Cloud, read_cloud, site_models
from belvedere.dashboard.data import ask, one_moment
from belvedere.dashboard.maps import RAMPS, Legend, shade
from belvedere.dashboard.rendering import link
from belvedere.dashboard.screen import draw, number_in_address, site_heading
from belvedere.dashboard.settings import Settings
from belvedere.dashboard.stand_in import show_what_is_known


@one_moment()
def show(settings: Settings) -> None:
    site = site_heading("3D scene", "The place, rebuilt from its photos, with every camera where it stood.")
    models = ask(site_models, site.site_id)
    model = next(
        (m for m in models if m.model_id == number_in_address("model")), models[0] if models else None
    )
    cloud = model and ask(read_cloud, model.model_id)
    if not (model and cloud and cloud.cameras):
        cause = "It takes three or more pictures of the same thing, from different places."
        show_what_is_known(settings, site, "No 3D scene here yet", cause)
        return
    asked = number_in_address("photo")
    camera = next((camera for camera in cloud.cameras if camera.photo_id == asked), cloud.cameras[0])
    here = partial(link, "scene", site=site.name)
    low, high = cloud.cameras[-1].score, cloud.cameras[0].score
    draw(
        "scene",
        _for_browser(cloud, low, high) | {"picked": camera.photo_id, "link": here(model=model.model_id)},
        models=models,
        model=model,
        here=here,
        cloud=cloud,
        camera=camera,
        photo=ask(one_photo, camera.photo_id),
        legend=Legend(RAMPS["camera"], f"Score {low:.1f}", f"{high:.1f}"),
    )


def _for_browser(cloud: Cloud, low: float, high: float) -> dict[str, Any]:
    cameras = [
        {
            "id": camera.photo_id,
            "at": [round(value, 3) for value in (camera.x, camera.y, camera.z)],
            "yaw": round(camera.yaw_deg),
            "pitch": round(camera.pitch_deg),
            "colour": shade("camera", (camera.score - low) / (high - low) if high > low else 1),
        }
        for camera in reversed(cloud.cameras)
    ]
    places = np.array([camera["at"] for camera in cameras])
    # The view takes in most of the points and most of the cameras, and starts behind the crowd.
    bulks = ((cloud.points, [5, 95]), (places, [20, 80]))
    corners = np.concatenate([np.percentile(rows, shares, axis=0) for rows, shares in bulks if len(rows)])
    lowest, highest = corners.min(axis=0), corners.max(axis=0)
    facing = np.exp(1j * np.radians([camera.yaw_deg for camera in cloud.cameras])).sum()
    return {
        "middle": ((lowest + highest) / 2).tolist(),
        "radius": float(np.linalg.norm(highest - lowest) / 2),
        "turn": float(np.angle(facing)) + 0.35,
        "points": base64.b64encode(cloud.points.astype("<f4").tobytes()).decode(),
        "colours": base64.b64encode(cloud.colours.astype(np.uint8).tobytes()).decode(),
        "cameras": cameras,
    }
