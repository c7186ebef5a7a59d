"""What `locate` knows of a picture: its pixels and its lens, and never its GPS tag."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from PIL import Image

from belvedere.models.description import embed_squares
from belvedere.models.features import Features, extract_features
from belvedere.models.metadata import read_metadata
from belvedere.models.picture import decode_picture


@dataclass(frozen=True)
class Query:
    features: Features
    focal_35mm: float | None
    embedding: np.ndarray | None


def read_query(data: bytes, with_embedding: bool = True) -> Query:
    """Raises `UnreadablePicture`. The first call imports torch while the features are being found."""
    picture = Image.open(io.BytesIO(decode_picture(data).working_copy)).convert("RGB")
    with ThreadPoolExecutor(1) as thread:
        features = thread.submit(extract_features, picture)
        embedding = embed_squares([picture])[0] if with_embedding else None
        return Query(features.result(), read_metadata(data).focal_35mm, embedding)
