"""RootSIFT features of a picture."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

MAX_FEATURES = 3072
# Half of OpenCV's default, which leaves night shots and hazy pictures with too few features.
CONTRAST_THRESHOLD = 0.02
# Unit descriptors are scaled by this and rounded to 0..127: their products are then exact in int8 and in
# float32 alike, so every device finds the same matches.
DESCRIPTOR_LENGTH = 256
# Fewer features than this cannot make a match.
MIN_FEATURES = 32
FEATURE_SETTINGS = f"rootsift-{MAX_FEATURES}-{CONTRAST_THRESHOLD}"

_RECORD = np.dtype([("xy", "<f4", 2), ("colour", "u1", 3), ("descriptor", "i1", 128)])
RECORD_BYTES = _RECORD.itemsize


@dataclass(frozen=True)
class Features:
    """Keypoints from coarse to fine, so that any first few describe the whole picture."""

    width: int
    height: int
    xy: np.ndarray  # The first pixel's centre is (0.5, 0.5).
    colours: np.ndarray
    descriptors: np.ndarray

    def __len__(self) -> int:
        return len(self.xy)

    @property
    def size(self) -> np.ndarray:
        return np.array([self.width, self.height])

    def to_bytes(self) -> bytes:
        records = np.empty(len(self), _RECORD)
        records["xy"], records["colour"], records["descriptor"] = self.xy, self.colours, self.descriptors
        return records.tobytes()

    @classmethod
    def from_bytes(cls, width: int, height: int, data: bytes) -> "Features":
        records = np.frombuffer(data, _RECORD)
        return cls(width, height, *(records[field].copy() for field in ("xy", "colour", "descriptor")))


def extract_features(picture: Image.Image) -> Features:
    """The features of an RGB working copy."""
    sift = cv2.SIFT.create(MAX_FEATURES, contrastThreshold=CONTRAST_THRESHOLD, enable_precise_upscale=True)
    keypoints, found = sift.detectAndCompute(np.asarray(picture.convert("L")), None)
    order = np.argsort([-keypoint.size for keypoint in keypoints], kind="stable")[:MAX_FEATURES]
    xy = np.array([keypoint.pt for keypoint in keypoints], np.float32).reshape(-1, 2)[order] + 0.5
    histograms = np.asarray(found if keypoints else np.empty((0, 128)))[order]
    roots = np.sqrt(histograms / histograms.sum(axis=1, keepdims=True).clip(min=1))
    descriptors = np.rint(roots * DESCRIPTOR_LENGTH).clip(max=127).astype(np.int8)
    columns, rows = xy.astype(int).T
    return Features(picture.width, picture.height, xy, np.asarray(picture)[rows, columns], descriptors)
