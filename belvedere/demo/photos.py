"""Writes the simulated crowd's photos as ordinary JPEG files."""

import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from belvedere.demo.crowd import plan
from belvedere.demo.exif import exif_for
from belvedere.demo.other_things import render_other
from belvedere.demo.render import render_view
from belvedere.demo.truth import Truth

__all__ = ["Truth", "develop", "plan", "render_photos"]

# More threads than this only queue for the interpreter.
MAX_THREADS = 4
# The film's response to light from 0 to 2: a little contrast, and highlights that roll off.
TONE_CURVE = np.interp(np.linspace(0, 2, 256), (0, 0.2, 0.8, 1, 1.3, 2), (0, 45, 210, 241, 253, 255)).astype(
    np.uint8
)


def develop(photo: Truth) -> Image.Image:
    """The picture that the truth describes, flaws included."""
    rng = np.random.default_rng(zlib.crc32(f"{photo.file_name} {photo.taken_at}".encode()))
    if photo.shows_landmark:
        scene = render_view(photo.camera, photo.light, rng)
    else:
        scene = render_other(photo.subject, photo.width, photo.height, rng)
    if photo.blur_px:
        scene = cv2.GaussianBlur(scene, (0, 0), photo.blur_px)
    return Image.fromarray(cv2.LUT(cv2.convertScaleAbs(scene, alpha=photo.exposure * 255 / 2), TONE_CURVE))


def render_photos(folder: Path, count: int = 72, seed: int = 0) -> list[Truth]:
    """Write the photos into the folder and return the truth about them."""
    photos = plan(count, seed)
    folder.mkdir(parents=True, exist_ok=True)

    def write(photo: Truth) -> None:
        develop(photo).save(folder / photo.file_name, quality=92, exif=exif_for(photo))

    with ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1)) as threads:
        list(threads.map(write, photos))
    return photos
