"""Li III-A: a box round the main object, from the channels of VGG16 that a site's pictures excite most."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image

from belvedere.models.pairs import MIN_INLIERS
from belvedere.models.view_graph import ViewGraph

CHANNELS = 3  # The best in Li's Table V.


@dataclass(frozen=True)
class Box:
    """Edges in pixels from the picture's top left corner."""

    left: int
    top: int
    right: int
    bottom: int

    def holds(self, xy: np.ndarray) -> np.ndarray:
        return np.asarray(((xy >= (self.left, self.top)) & (xy <= (self.right, self.bottom))).all(axis=1))


@dataclass(frozen=True)
class FeatureMap:
    values: np.ndarray  # Channels, rows and columns.

    @classmethod
    def of(cls, jpeg: bytes) -> "FeatureMap":
        from belvedere.models.vgg import feature_map  # Stored maps give their boxes without torch.

        return cls(feature_map(Image.open(io.BytesIO(jpeg)).convert("RGB")).astype(np.float16))

    @property
    def channel_sums(self) -> np.ndarray:
        """Li's equation 2."""
        return np.asarray(self.values.sum(axis=(1, 2), dtype=np.float32))

    def box(self, channels: list[int], width: int, height: int) -> Box:
        """The extent of what is above the mean; the whole frame if nothing stands out."""
        response = self.values[channels].mean(axis=0, dtype=np.float32)
        if not np.ptp(response):
            return Box(0, 0, width, height)
        enlarged = cv2.resize(response, (width, height), interpolation=cv2.INTER_LINEAR)
        above = enlarged > enlarged.mean()
        columns, rows = (np.flatnonzero(above.any(axis=axis)).tolist() for axis in (0, 1))
        return Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez_compressed(buffer, values=self.values)  # Most are zero.
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "FeatureMap":
        return cls(**np.load(io.BytesIO(data)))


def top_channels(channel_sums: Iterable[np.ndarray], count: int = CHANNELS) -> list[int]:
    """The channels with the largest mean over the pictures (Li's equation 3), in the network's order."""
    return sorted(np.argsort(-np.mean(list(channel_sums), axis=0), kind="stable")[:count].tolist())


def inside_boxes(graph: ViewGraph, boxes: Mapping[int, Box]) -> ViewGraph:
    """Only the matches with both ends in a box. Nothing is cropped, so each lens keeps its true centre."""
    inside = {picture: boxes[picture].holds(view.xy) for picture, view in graph.views.items()}
    kept = {
        (a, b): replace(match, indices=match.indices[inside[a][ends[0]] & inside[b][ends[1]]])
        for (a, b), match in graph.matches.items()
        for ends in [match.indices.T]
    }
    return replace(graph, matches={pair: match for pair, match in kept.items() if len(match) >= MIN_INLIERS})
