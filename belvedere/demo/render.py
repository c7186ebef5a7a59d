"""One view of the plaza: paint, shadows, haze and sky."""

from dataclasses import replace

import cv2
import numpy as np

from belvedere.demo import plaza
from belvedere.demo.basilica import basilica
from belvedere.demo.camera import FILM_WIDTH_MM, Camera
from belvedere.demo.light import Light
from belvedere.demo.raster import Raster
from belvedere.demo.shapes import Face
from belvedere.demo.sky import sky

# Edges are drawn this many times larger, then averaged.
SUPERSAMPLING = 2
# The sun is a camera far enough away for its rays to be all but parallel, and sees the whole plaza.
SUN_DISTANCE_M, SUN_FIELD_M, SUN_PX = 4000, 200, 1400
HAZE_DISTANCE_M = 1300


def _draw_ground(raster: Raster, light: Light) -> None:
    camera = raster.camera
    to_ground = np.array([(1, 0, 0), (0, 1, 0), (0, 0, 0)]) - np.outer(camera.position, (0, 0, 1))
    to_metres = np.linalg.inv(camera.matrix @ to_ground)
    a, b, c = to_metres[2].tolist()
    below_horizon = np.flatnonzero(raster.rows[:, 0] * b + c + max(0, a * camera.width) > 0)
    if not below_horizon.size:
        return
    top = below_horizon[0]
    nearness = raster.columns * a + (raster.rows[top:] * b + c)

    def laid(texture: np.ndarray, size_m: float) -> np.ndarray:
        scale, middle = len(texture) / size_m, len(texture) / 2
        warp = (
            [(scale, 0, middle), (0, -scale, middle), (0, 0, 1)]
            @ to_metres
            @ [(1, 0, 0), (0, 1, top), (0, 0, 1)]
        )
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(
            texture, warp, nearness.shape[::-1], flags=flags, borderMode=cv2.BORDER_WRAP
        )

    # Single stones fade out before they get smaller than a pixel.
    detail = np.clip(nearness * (26 * camera.position[2] ** 0.4) - 0.55, 0, 1)
    stones = 1 + (laid(plaza.slabs()[..., 0], plaza.SLABS_M) / np.float32(128) - 1) * detail
    direct = 0.22 if light.lamps_on else light.towards_sun[2] ** 0.4 * 0.85
    tone = cv2.merge([stones] * 3 + [np.full_like(stones, direct)])
    paint = cv2.multiply(laid(plaza.paving(), plaza.PAVED_M), tone, dtype=cv2.CV_8U)
    mask = (nearness > np.maximum(raster.nearness[top:], 1 / 220)).view(np.uint8)
    cv2.copyTo(paint, mask, raster.paint[top:])
    cv2.copyTo(nearness, mask, raster.nearness[top:])


def _sunlit(camera: Camera, nearness: np.ndarray, faces: list[Face], light: Light) -> np.ndarray:
    """From 0 to 1, how much of each pixel the sun reaches."""
    position = light.towards_sun * SUN_DISTANCE_M + (0, -15, 15)
    lens = FILM_WIDTH_MM * SUN_DISTANCE_M / SUN_FIELD_M
    sun = Camera(tuple(position), light.azimuth_deg + 180, -light.elevation_deg, 0, lens, SUN_PX, SUN_PX)
    shadows = Raster(sun)
    shadows.draw_shadows(faces)
    # A pixel and its nearness map projectively to the sun's pixel and nearness.
    turn, shift = sun.matrix @ np.linalg.inv(camera.matrix), sun.matrix @ (camera.position - position)
    to_sun = np.insert(np.insert(turn, 2, shift, axis=1), 2, (0, 0, 1, 0), axis=0)
    rows, columns = np.indices((camera.height, camera.width), np.float32)
    x, y, near_sun = cv2.split(cv2.perspectiveTransform(cv2.merge([columns, rows, nearness]), to_sun))
    blocker = cv2.remap(shadows.nearness, x, y, cv2.INTER_NEAREST)
    lit = blocker < near_sun + 0.1 / SUN_DISTANCE_M**2
    return cv2.GaussianBlur(lit.astype(np.float32), (0, 0), 1.2)


def render_view(camera: Camera, light: Light, rng: np.random.Generator) -> np.ndarray:
    """RGB floats with 1 as white; highlights may be brighter."""
    size = camera.width, camera.height
    raster = Raster(replace(camera, width=size[0] * SUPERSAMPLING, height=size[1] * SUPERSAMPLING))
    faces = basilica() + plaza.surroundings() + plaza.passers_by(camera, rng)
    raster.draw(faces, light)
    _draw_ground(raster, light)

    paint = cv2.resize(raster.paint, size, interpolation=cv2.INTER_AREA)
    covered = cv2.resize(
        (raster.nearness > 0).view(np.uint8) * np.uint8(255), size, interpolation=cv2.INTER_AREA
    )
    nearness = np.maximum(raster.nearness[::SUPERSAMPLING, ::SUPERSAMPLING], 1e-3)
    direct = paint[..., 3] / np.float32(255)
    if not (light.lamps_on or light.overcast):
        direct *= _sunlit(camera, nearness, faces, light)
    haze = np.minimum(1 / (nearness * HAZE_DISTANCE_M), 0.15)
    cover = covered / np.float32(255)
    shades = [
        paint[..., i] * ((ambient + direct * strength) * (1 - haze) / 255)
        + backdrop * (1 - cover)
        + mist * haze * cover
        for i, (ambient, strength, mist, backdrop) in enumerate(
            zip(
                light.colour("ambient"),
                light.colour("direct"),
                light.colour("horizon"),
                cv2.split(sky(camera, light, rng)),
                strict=True,
            )
        )
    ]
    return cv2.merge(shades)
