"""The simulated site. Its frame is metres east, north and up from the ground under the basilica."""

import math
from dataclasses import dataclass
from zoneinfo import ZoneInfo

NAME = "Basilica Aurora (simulated)"
# Open farmland in Tuscany, so that no real landmark is mistaken for this one.
LATITUDE, LONGITUDE = 43.0312, 11.5837
TIME_ZONE = ZoneInfo("Europe/Rome")
# The length of a degree on WGS 84 at that latitude; over a plaza the error stays below a centimetre.
METRES_PER_DEGREE_NORTH, METRES_PER_DEGREE_EAST = 111_093.3, 81_499.7
EYE_HEIGHT_M = 1.65


@dataclass(frozen=True)
class Spot:
    """A place that photographers favour. `best_time` is the end of the day whose low sun lights its view."""

    name: str
    east_m: float
    north_m: float
    up_m: float
    popularity: float
    best_time: str

    @property
    def location(self) -> tuple[float, float]:
        return to_degrees(self.east_m, self.north_m)


SPOTS = (
    Spot("Grand approach", -24, -70, EYE_HEIGHT_M, 0.25, "evening"),
    Spot("Fountain", 46, -60, EYE_HEIGHT_M, 0.21, "morning"),
    Spot("West corner", -66, -42, EYE_HEIGHT_M, 0.17, "evening"),
    Spot("Balcony", 26, -88, 13, 0.15, "morning"),
    Spot("East cafés", 64, -26, EYE_HEIGHT_M, 0.12, "morning"),
    Spot("Below the tower", -38, -48, EYE_HEIGHT_M, 0.10, "evening"),
)


def to_degrees(east_m: float, north_m: float) -> tuple[float, float]:
    """The latitude and longitude of a point of the site's frame."""
    return LATITUDE + north_m / METRES_PER_DEGREE_NORTH, LONGITUDE + east_m / METRES_PER_DEGREE_EAST


def bearing_deg(east_m: float, north_m: float) -> float:
    return math.degrees(math.atan2(east_m, north_m)) % 360
