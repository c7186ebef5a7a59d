"""A match between two pictures."""

from dataclasses import dataclass

import numpy as np

Pair = tuple[int, int]

# Yang et al.'s threshold: unrelated pictures reach about 10 inliers by chance.
MIN_INLIERS = 16


@dataclass(frozen=True)
class Match:
    fundamental: np.ndarray
    indices: np.ndarray  # Rows of (feature in a, feature in b).
    is_copy: bool = False

    def __len__(self) -> int:
        return len(self.indices)

    def to_bytes(self) -> bytes:
        return self.fundamental.astype("<f8").tobytes() + self.indices.astype("<u2").tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Match":
        fundamental = np.frombuffer(data, "<f8", count=9).reshape(3, 3)
        return cls(fundamental, np.frombuffer(data, "<u2", offset=fundamental.nbytes).reshape(-1, 2))
