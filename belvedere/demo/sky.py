"""The sky behind the plaza: a gradient, the glow of the sun, this photo's own clouds, and far hills."""

from dataclasses import replace

import cv2
import numpy as np

from belvedere.demo.camera import Camera
from belvedere.demo.canvas import noise
from belvedere.demo.light import Light

# The sky is soft, so it is computed this many times smaller than the photo.
COARSENESS = 3
CLOUD_MAP_PX = 384


def _mix(base: np.ndarray, colour: np.ndarray, share: np.ndarray) -> np.ndarray:
    return base + (colour[:, None, None] - base) * np.clip(share, 0, 1)


def sky(camera: Camera, light: Light, rng: np.random.Generator) -> np.ndarray:
    small = replace(camera, width=camera.width // COARSENESS, height=camera.height // COARSENESS)
    rows, columns = np.indices((small.height, small.width), np.float32)
    rays = np.tensordot(
        np.linalg.inv(small.matrix).astype(np.float32), [columns, rows, np.ones_like(rows)], 1
    )
    east, north, up = rays = rays / np.linalg.norm(rays, axis=0)
    up = np.maximum(up, 0)
    sunward = np.tensordot(light.towards_sun.astype(np.float32), rays, 1)
    horizon, zenith, cloud = (light.colour(part) for part in ("horizon", "zenith", "cloud"))
    colours = _mix(zenith[:, None, None], horizon, np.exp(-up * (3.4 - 1.2 * sunward)) * 1.15)

    cloud_map = sum(
        noise(rng, CLOUD_MAP_PX, CLOUD_MAP_PX, [cell]) * (cell / 40) ** 0.75 for cell in (40, 18, 8, 4, 2)
    )
    x, y = (axis / (up + 0.18) * 48 + CLOUD_MAP_PX / 2 for axis in (east * 0.75, north))
    density = cv2.remap(np.asarray(cloud_map), x, y, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT)
    density = density + (1 if light.overcast else rng.uniform(-0.9, 0.1))
    colours = _mix(colours, cloud, np.clip(density * 0.75, 0, 0.9) * np.minimum(up * 8, 1))
    colours = _mix(colours, cloud * 0.6 + zenith * 0.25, np.clip((density - 1) * 0.4, 0, 0.7))
    if not light.lamps_on:
        colours += light.colour("direct")[:, None, None] * np.exp((sunward - 1) * 14) * 0.6

    bearing = np.arctan2(east, north)
    for height, waves, shade in ((0.06, 5, 0.3), (0.035, 8, 0.55)):
        ridge = height * (1 + 0.35 * np.sin(bearing * waves) + 0.15 * np.sin(bearing * (2 * waves + 3)))
        hill = (
            horizon * (1 - shade) + light.colour("ambient") * np.array([0.4, 0.56, 0.56], np.float32) * shade
        )
        colours = _mix(colours, hill, (ridge - up) * 300)
    return cv2.resize(cv2.merge(list(colours.astype(np.float32))), (camera.width, camera.height))
