"""All that is computed from one picture alone. torch is imported last, so that SIFT runs while it loads."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from belvedere.models.craft import CRAFT_SETTINGS, measure_craft
from belvedere.models.features import FEATURE_SETTINGS, Features, extract_features

SIDE = 224
SETTINGS = f"{FEATURE_SETTINGS} {CRAFT_SETTINGS} clip-b32-squeezed"


@dataclass(frozen=True)
class Description:
    features: Features
    craft: np.ndarray
    square: Image.Image  # What `embed_squares` takes.


def squeezed(picture: Image.Image) -> Image.Image:
    """CLIP's input. A crop would hide whether the top of the tower is in the picture."""
    return picture.resize((SIDE, SIDE), Image.Resampling.BICUBIC, reducing_gap=2)


def describe(working_copy: bytes) -> Description:
    picture = Image.open(io.BytesIO(working_copy)).convert("RGB")
    return Description(extract_features(picture), measure_craft(picture), squeezed(picture))


def embed_squares(squares: Sequence[Image.Image]) -> np.ndarray:
    from belvedere.models.embedding import embed

    return embed(squares)


def warm_up() -> None:
    from belvedere.models.embedding import image_tower

    image_tower()
