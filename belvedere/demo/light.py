"""The real sun at a time, and the colours that go with its height."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
from astral import Observer, sun

from belvedere.demo import site
from belvedere.demo.camera import direction

OBSERVER = Observer(site.LATITUDE, site.LONGITUDE)
ELEVATIONS_DEG = (-6, -1, 2, 9, 18, 40)
# One colour for each of those elevations. Once the sun has set, the direct light is that of the lamps.
PALETTE = {
    "zenith": [(10, 24, 78), (34, 58, 130), (56, 84, 152), (52, 108, 186), (44, 112, 204), (50, 120, 212)],
    "horizon": [
        (62, 90, 168),
        (226, 146, 138),
        (255, 176, 128),
        (255, 216, 168),
        (208, 222, 234),
        (196, 220, 242),
    ],
    "cloud": [
        (58, 66, 128),
        (214, 128, 146),
        (255, 168, 138),
        (255, 222, 186),
        (255, 248, 238),
        (255, 255, 255),
    ],
    "ambient": [
        (62, 70, 116),
        (100, 94, 134),
        (146, 130, 156),
        (152, 146, 168),
        (156, 160, 182),
        (166, 172, 190),
    ],
    "direct": [
        (330, 226, 84),
        (270, 180, 70),
        (210, 116, 26),
        (200, 138, 48),
        (158, 134, 84),
        (138, 124, 96),
    ],
}
OVERCAST_GREY = np.array([196, 200, 208])


@dataclass(frozen=True)
class Light:
    azimuth_deg: float
    elevation_deg: float
    overcast: bool

    @classmethod
    def at(cls, time: datetime, overcast: bool = False) -> "Light":
        return cls(sun.azimuth(OBSERVER, time), sun.elevation(OBSERVER, time), overcast)

    @property
    def lamps_on(self) -> bool:
        return self.elevation_deg < 0

    @property
    def towards_sun(self) -> np.ndarray:
        return direction(self.azimuth_deg, self.elevation_deg)

    def colour(self, part: str) -> np.ndarray:
        """Red, green and blue of a part of the palette, with 1 as white."""
        clear = np.array(
            [np.interp(self.elevation_deg, ELEVATIONS_DEG, c) for c in np.transpose(PALETTE[part])]
        )
        if self.overcast and not self.lamps_on:
            clear = clear * 0.15 + (0 if part == "direct" else OVERCAST_GREY * 0.85)
        return (clear / 255).astype(np.float32)

    def beauty(self, heading_deg: float) -> float:
        """From 0 to 1: a low sun behind the photographer is best, then the blue hour; grey days are worst."""
        if self.lamps_on:
            return 0.8
        if self.overcast:
            return 0.15
        from_behind = np.clip(0.45 - np.cos(np.radians(self.azimuth_deg - heading_deg)), 0, 1)
        return float(0.3 + from_behind * np.interp(self.elevation_deg, (12, 30), (0.7, 0.25)))
