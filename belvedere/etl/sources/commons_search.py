"""Finding the ids of files on Commons, past the silent cap on a search by place."""

from collections import deque
from collections.abc import Iterator
from math import cos, radians
from typing import TYPE_CHECKING, NamedTuple

from belvedere.etl.sources.base import METRES_PER_DEGREE, Area
from belvedere.etl.sources.mediawiki import query
from belvedere.etl.work import stderr

if TYPE_CHECKING:
    from belvedere.etl.sources.web import Web

FILES = 6  # The namespace.
NEARLY_FULL = 450  # Of 500 results. Nothing else tells that some were left out.
# The service takes boxes of 100 m² to 400 km². These sides keep clear of both.
MIN_SIDE_M, MAX_SIDE_M = 12, 18_000
MAX_SEARCH_RESULTS = 10_000

# Further down, a category holds whatever has to do with the landmark: stamps, replicas, its builder.
MAX_DEPTH = 2
MAX_CATEGORIES = 500


class Box(NamedTuple):
    north: float
    west: float
    south: float
    east: float

    @property
    def middle(self) -> tuple[float, float]:
        return (self.north + self.south) / 2, (self.west + self.east) / 2

    @property
    def sides_m(self) -> tuple[float, float]:
        width = (self.east - self.west) * cos(radians(self.middle[0]))
        return (self.north - self.south) * METRES_PER_DEGREE, width * METRES_PER_DEGREE

    def quarters(self) -> list["Box"]:
        latitude, longitude = self.middle
        return [
            Box(north, west, south, east)
            for north, south in ((self.north, latitude), (latitude, self.south))
            for west, east in ((self.west, longitude), (longitude, self.east))
        ]


def boxes_around(centre: tuple[float, float], radius_m: float) -> list[Box]:
    """One box that holds the circle, or two where it crosses the antimeridian."""
    (latitude, longitude), rise = centre, 1.01 * max(radius_m, MIN_SIDE_M) / METRES_PER_DEGREE
    north, south = min(90, latitude + rise), max(-90, latitude - rise)
    reach = min(180, rise / cos(radians(max(north, -south))))
    west, east = longitude - reach, longitude + reach
    if west >= -180 and east <= 180:
        return [Box(north, west, south, east)]
    # Neither is a sliver, which would be too small to ask for.
    west, east = min(west % 360, 180 - reach), max(east % 360 - 360, reach - 180)
    return [Box(north, west, south, 180), Box(north, -180, south, east)]


def files_near(web: "Web", centre: tuple[float, float], radius_m: float) -> Iterator[int]:
    """Those whose camera or object is within the radius, and perhaps a few more. Some come twice."""
    area, boxes = Area(centre, radius_m), boxes_around(centre, radius_m)
    while boxes:
        box = boxes.pop()
        if max(box.sides_m) > MAX_SIDE_M:
            boxes += box.quarters()
            continue
        asked = {"gsbbox": "|".join(f"{edge:.7f}" for edge in box), "gsnamespace": FILES, "gsprimary": "all"}
        rows = [r for part in query(web, list="geosearch", gslimit=500, **asked) for r in part["geosearch"]]
        yield from (row["pageid"] for row in rows if area.holds(float(row["lat"]), float(row["lon"])))
        if len(rows) >= NEARLY_FULL and min(box.sides_m) >= 2 * MIN_SIDE_M:
            boxes += box.quarters()
        elif len(rows) >= NEARLY_FULL:
            yield from _files_on_a_pin(web, box)


def _files_on_a_pin(web: "Web", box: Box) -> Iterator[int]:
    """Hundreds of files can share one coordinate. Only the text search pages through them."""
    search = f"nearcoord:{max(box.sides_m):.0f}m,{box.middle[0]:.7f},{box.middle[1]:.7f}"
    found = 0
    for part in query(web, list="search", srsearch=search, srnamespace=FILES, srlimit=500, srprop=""):
        yield from (row["pageid"] for row in part["search"])
        if (found := found + len(part["search"])) + 500 >= MAX_SEARCH_RESULTS:
            stderr.print(f"Commons shows only {found:,} of the files at {search.partition(',')[2]}.")
            return


def files_in(web: "Web", category: str) -> dict[int, int]:
    """Each file's id, and how many levels below the category it is."""
    depths: dict[int, int] = {}
    waiting = deque([(f"Category:{category}", 0)])
    seen = {waiting[0][0]}
    while waiting:
        title, depth = waiting.popleft()
        for part in query(web, list="categorymembers", cmtitle=title, cmtype="file|subcat", cmlimit=500):
            for row in part["categorymembers"]:
                if row["ns"] == FILES:
                    depths.setdefault(row["pageid"], depth)
                elif depth < MAX_DEPTH and row["title"] not in seen and len(seen) < MAX_CATEGORIES:
                    seen.add(row["title"])
                    waiting.append((row["title"], depth + 1))
    return depths
