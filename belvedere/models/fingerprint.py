"""Recognising a picture after it was resized or re-encoded, from 256 bits that cannot bring it back."""

import io
from collections.abc import Iterable

import numpy as np
from PIL import Image

SIDE_PX = 64
FREQUENCIES = 16  # Along each axis, the lowest first. Each pair gives a bit.
MIN_CONTRAST = 4  # In grey levels. Blank pictures would all be alike.
# Copies differ by a few bits. Two photos from one spot differ by several times as many.
MAX_DIFFERING_BITS = 16

_COSINES = np.cos(np.outer(np.arange(1, FREQUENCIES + 1), np.arange(SIDE_PX) + 0.5) * np.pi / SIDE_PX)


def fingerprint(jpeg: bytes) -> bytes | None:
    """The signs of the picture's coarsest cosine waves. None for a blank one."""
    with Image.open(io.BytesIO(jpeg)) as image:
        image.draft("L", (2 * SIDE_PX, 2 * SIDE_PX))
        grey = np.asarray(image.convert("L").resize((SIDE_PX, SIDE_PX), Image.Resampling.LANCZOS), float)
    if grey.std() < MIN_CONTRAST:
        return None
    return np.packbits(_COSINES @ grey @ _COSINES.T > 0).tobytes()


def is_among(found: bytes, known: Iterable[bytes]) -> bool:
    bits = int.from_bytes(found)
    return any((bits ^ int.from_bytes(other)).bit_count() <= MAX_DIFFERING_BITS for other in known)
