"""Maps as SVG and HTML: they need neither tiles nor WebGL, and they print.

Coordinates are metres east and north of an origin on a Web Mercator map that is true to scale there, or else
the units of a model's own frame.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

Point = tuple[float, float]

EARTH_RADIUS_M = 6_378_137
MAX_LATITUDE = 89  # Mercator has no poles.
MARGIN = 1.3  # Room for the pins, the legend and the scale.
RAMPS = {
    "score": ["#dcebe4", "#b0d5c9", "#7bb8ab", "#45948c", "#1b6a6b"],
    "heat": ["#f3dcae", "#efb56e", "#e28643", "#c4512b", "#832a22"],
    "camera": ["#5f7fa8", "#6fb0b3", "#b9d6a0", "#f6cf6b", "#ff9a52"],  # On a dark ground.
}


@dataclass(frozen=True)
class Shape:
    path: str
    kind: str
    fill: str | None = None
    tip: str | None = None


@dataclass(frozen=True)
class Pin:
    at: Point
    kind: str
    label: str = ""
    tip: str = ""
    href: str | None = None


@dataclass(frozen=True)
class Legend:
    colours: Sequence[str]
    low: str
    high: str


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point], at_least: float) -> "Box":
        xs, ys = zip(*points, strict=True)
        width, height = (MARGIN * max(max(values) - min(values), at_least) for values in (xs, ys))
        return cls((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, width, height)

    @property
    def span(self) -> float:
        return max(self.width, self.height)


@dataclass(frozen=True)
class Origin:
    latitude: float
    longitude: float

    @classmethod
    def amid(cls, places: Sequence[Point]) -> "Origin":
        """Of latitudes and longitudes, which may lie on both sides of the antimeridian."""
        latitudes, longitudes = zip(*places, strict=True)
        ring = sorted(longitude % 360 for longitude in longitudes)
        gap, west = max((b - a, b) for a, b in zip(ring, [*ring[1:], ring[0] + 360], strict=True))
        return cls((min(latitudes) + max(latitudes)) / 2, (west + (360 - gap) / 2 + 180) % 360 - 180)

    @property
    def radius(self) -> float:
        """The map's metres to one radian of longitude."""
        return EARTH_RADIUS_M * math.cos(_radians(self.latitude))

    @property
    def northing(self) -> float:
        return math.asinh(math.tan(_radians(self.latitude)))

    def project(self, latitude: float, longitude: float) -> Point:
        east = math.radians((longitude - self.longitude + 180) % 360 - 180)
        return self.radius * east, self.radius * (Origin(latitude, 0).northing - self.northing)

    def unproject(self, x: float, y: float) -> Point:
        latitude = math.degrees(math.atan(math.sinh(self.northing + y / self.radius)))
        return latitude, (self.longitude + math.degrees(x / self.radius) + 180) % 360 - 180


def _radians(latitude: float) -> float:
    return math.radians(max(-MAX_LATITUDE, min(latitude, MAX_LATITUDE)))


@dataclass(frozen=True)
class Map:
    title: str
    box: Box
    origin: Origin | None  # None: a plan that has neither north nor metres.
    shapes: list[Shape] = field(default_factory=list)
    pins: list[Pin] = field(default_factory=list)
    legend: Legend | None = None
    unit: float = 1  # Of the scale bar: a metre, or on a plan the crowd's distance from the landmark.

    @property
    def scale_length(self) -> float:
        """A round number of units, of at most a quarter of the span."""
        most = self.box.span / self.unit / 4
        power = 10.0 ** math.floor(math.log10(most))
        return max(step * power for step in (1, 2, 5) if step == 1 or step * power <= most)


def shade(ramp: str, share: float) -> str:
    colours = RAMPS[ramp]
    return colours[max(0, min(int(share * len(colours)), len(colours) - 1))]


def line(points: Iterable[Point]) -> str:
    """SVG's y points down."""
    return "M" + "L".join(f"{x:.6g} {-y:.6g}" for x, y in points)


def dots(points: Iterable[Point]) -> str:
    return "".join(f"{line([point])}h0" for point in points)


def towards(start: Point, bearing_deg: float, distance: float) -> Point:
    bearing = math.radians(bearing_deg)
    return start[0] + distance * math.sin(bearing), start[1] + distance * math.cos(bearing)


def polygon(middle: Point, radius: float, corners: int, turn_deg: float = 0) -> str:
    return line(towards(middle, turn_deg + 360 * i / corners, radius) for i in range(corners)) + "z"


def cone(at: Point, heading_deg: float, focal_35mm: float | None, reach: float) -> str:
    """What a lens takes in, across a frame 36 mm wide. An unknown lens is drawn as a phone's."""
    half_deg = math.degrees(math.atan(18 / (focal_35mm or 26)))
    return line([at, *(towards(at, heading_deg + half_deg * i / 5, reach) for i in range(-5, 6))]) + "z"
