"""Everything that is known about a simulated photo."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from belvedere.demo import site
from belvedere.demo.basilica import vertices
from belvedere.demo.camera import Camera
from belvedere.demo.light import Light

LANDMARK = "landmark"


@dataclass(frozen=True)
class Truth:
    """`tag` is the noisy latitude and longitude in the file's EXIF; every other field is exact.

    `tag_kind` is "gps", "missing", "astray" or "pin". `taken_at` is in the site's time zone.
    """

    file_name: str
    subject: str
    photographer: str
    taken_at: datetime
    east_m: float
    north_m: float
    up_m: float
    heading_deg: float
    pitch_deg: float
    roll_deg: float
    focal_35mm: int
    width: int
    height: int
    spot: site.Spot | None
    overcast: bool
    blur_px: float
    exposure: float
    tag: tuple[float, float] | None
    tag_kind: str
    focal_in_exif: bool

    @property
    def shows_landmark(self) -> bool:
        return self.subject == LANDMARK

    @property
    def latitude(self) -> float:
        return site.to_degrees(self.east_m, self.north_m)[0]

    @property
    def longitude(self) -> float:
        return site.to_degrees(self.east_m, self.north_m)[1]

    @property
    def camera(self) -> Camera:
        position, angles = (
            (self.east_m, self.north_m, self.up_m),
            (self.heading_deg, self.pitch_deg, self.roll_deg),
        )
        return Camera(position, *angles, self.focal_35mm, self.width, self.height)

    @property
    def light(self) -> Light:
        return Light.at(self.taken_at, self.overcast)

    def _extent(self) -> tuple[np.ndarray, np.ndarray]:
        """The landmark's two extreme corners in pixels, and the same cut to the frame."""
        pixels = self.camera.project(vertices())[0] + 0.5
        whole = np.array([pixels.min(axis=0), pixels.max(axis=0)])
        return whole, np.clip(whole, 0, (self.width, self.height))

    @property
    def box(self) -> tuple[int, int, int, int] | None:
        """The landmark's left, top, right and bottom edges in pixels."""
        if not self.shows_landmark:
            return None
        left, top, right, bottom = map(round, self._extent()[1].ravel().tolist())
        return left, top, right, bottom

    @property
    def quality(self) -> float:
        """From 1 to 4: the beauty of the light, less what blur, tilt, exposure and framing spoil."""
        appeal = 0.3
        if self.shows_landmark:
            whole, framed = (np.prod(high - low) for low, high in self._extent())
            prominence = min(1, framed / (0.3 * self.width * self.height))
            appeal = self.light.beauty(self.heading_deg) * framed / whole * prominence**0.5
        flaws = np.array([self.blur_px / 3, abs(self.roll_deg) / 14, abs(1 - self.exposure) * 1.4])
        return float(1 + 3 * appeal * np.prod(np.clip(1 - flaws, 0, 1)))
