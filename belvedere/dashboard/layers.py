"""The dashboard's maps, from the rows that they show."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from belvedere.analytics.directions import count_of
from belvedere.analytics.overview import Site
from belvedere.analytics.spots import Spot
from belvedere.dashboard.maps import (
    RAMPS,
    Box,
    Legend,
    Map,
    Origin,
    Pin,
    Point,
    Shape,
    cone,
    dots,
    line,
    polygon,
    shade,
)
from belvedere.dashboard.rendering import link
from belvedere.dashboard.words import site_title

CONE_SHARE = 0.17  # Of the map's span.
LONE_SITE_SPAN_M = 3_500_000  # Enough to know the continent.
MIN_LAND_SPAN_M = 300_000  # Time zones take in coastal waters, so they are no guide to a closer map.
ANTARCTIC_DEG = -60  # Further south, time zones are slices, not coasts.
LAND_STEPS = 160  # Across the map; the land goes on for as far again.


@dataclass(frozen=True)
class Ground:
    """What lies under a site's maps."""

    site: Site
    landmark: Any
    outline: np.ndarray
    cells: Sequence[Any] = ()


def site_origin(site: Site) -> Origin | None:
    return None if site.latitude is None or site.longitude is None else Origin(site.latitude, site.longitude)


def viewpoints_map(
    ground: Ground,
    shown: Sequence[Spot],
    others: Sequence[Spot] = (),
    picked: Spot | None = None,
    href: Callable[[Spot], str | None] = lambda spot: None,
) -> Map:
    landmark, side = ground.landmark, ground.landmark.cell_size
    subject, pins = _subject(ground), _label(ground)
    better = [spot for spot in others if spot.viewpoint["rank"] < shown[0].viewpoint["rank"]]
    framed = [*map(_place, [*better, *shown]), *subject, *(pin.at for pin in pins), *_bulk(ground.outline)]
    box = Box.around(framed, at_least=4 * side)
    shapes = [*_grid(ground.cells, side), *_walls(ground, box)]
    pins += [Pin(_place(s), "dot", tip=f"Viewpoint {s.viewpoint['rank']}", href=href(s)) for s in others]
    for spot in reversed(shown):  # The best lie on top.
        view, state = spot.viewpoint, " picked" if spot is picked else ""
        if view["yaw_deg"] is not None:
            # A cone stops short of the landmark, so as not to hide it.
            reach = min([box.span * CONE_SHARE, *(0.5 * math.dist(at, _place(spot)) for at in subject)])
            reach *= 1.8 if state else 1
            shapes.append(
                Shape(cone(_place(spot), view["yaw_deg"], view["focal_35mm"], reach), f"cone{state}")
            )
        pins.append(Pin(_place(spot), f"spot{state}", view["rank"], f"Viewpoint {view['rank']}", href(spot)))
    origin, unit = (
        (site_origin(ground.site), 1) if landmark.on_earth else (None, landmark.crowd_distance or 1)
    )
    return Map(
        "Map of the viewpoints",
        box,
        origin,
        shapes,
        pins,
        Legend(RAMPS["score"], "Fair", "Best photos"),
        unit,
    )


def _place(spot: Spot) -> Point:
    return spot.viewpoint["x"], spot.viewpoint["y"]


def _bulk(outline: np.ndarray) -> list[Point]:
    return [(x, y) for x, y in np.percentile(outline, [3, 97], axis=0)] if len(outline) else []


def _subject(ground: Ground) -> list[Point]:
    landmark = ground.landmark
    return [(landmark.x, landmark.y)] if landmark and landmark.x is not None else []


def _label(ground: Ground) -> list[Pin]:
    """It stands beyond the walls, or in their place."""
    north = ground.outline[:, 1].max
    return [Pin((x, north(initial=y)), "landmark", "The landmark") for x, y in _subject(ground)]


def _walls(ground: Ground, box: Box) -> list[Shape]:
    if path := dots(ground.outline.tolist()):
        return [Shape(path, "mass"), Shape(path, "walls")]
    return [Shape(polygon(at, box.span / 70, 4), "middle") for at in _subject(ground)]


def _grid(cells: Sequence[Any], side: float) -> list[Shape]:
    low, high = min((c.score for c in cells), default=0), max((c.score for c in cells), default=0)
    return [
        Shape(
            polygon(((cell.cell_x + 0.5) * side, (cell.cell_y + 0.5) * side), side * 0.67, 4, 45),
            "cell",
            shade("score", (cell.score - low) / (high - low) if high > low else 1),
            f"{count_of(cell.photo_count, 'photo')}, score {cell.score:.1f}",
        )
        for cell in cells
    ]


def heat_map(ground: Ground, hexagons: Sequence[Any], numbered: int = 0) -> Map | None:
    """The hexagons come busiest first, and the first few may be numbered."""
    origin = site_origin(ground.site)
    if not (origin and hexagons):
        return None
    most, side = hexagons[0].photo_user_days, hexagons[0].side_m
    middles = [origin.project(hexagon.latitude, hexagon.longitude) for hexagon in hexagons]
    shapes = [
        Shape(
            polygon(middle, side * 0.97, 6),
            "cell withheld" if hexagon.is_withheld else "cell",
            # A few places take most of the visits, and would leave all others in one shade.
            shade("heat", math.log(hexagon.photo_user_days) / math.log(most) if most > 1 else 0.5),
            count_of(hexagon.photo_user_days, "visit") + (", in a withheld area" * hexagon.is_withheld),
        )
        for middle, hexagon in zip(middles, hexagons, strict=True)
    ]
    pins = [Pin(at, "spot dark", str(rank), f"Place {rank}") for rank, at in enumerate(middles[:numbered], 1)]
    legend = Legend(RAMPS["heat"], "1 visit", f"{most:,}") if most > 1 else None
    box = Box.around([*middles, *_subject(ground)], 8 * side)
    walls = [shape for shape in _walls(ground, box) if shape.kind != "mass"]  # It would hide the hexagons.
    return Map("Map of the visits", box, origin, shapes + walls, _label(ground) + pins[::-1], legend)


def located_map(ground: Ground, found: Any) -> Map | None:
    """Where a photo was taken, from a `Location`."""
    origin = site_origin(ground.site)
    if origin is None or found.latitude is None:
        return None
    at = origin.project(found.latitude, found.longitude)
    box = Box.around([at, *_bulk(ground.outline)], at_least=max(60, 3 * found.accuracy_m))
    shapes = [*_walls(ground, box), Shape(polygon(at, found.accuracy_m, 36), "doubt")]
    if found.heading_deg is not None:
        shapes.append(Shape(cone(at, found.heading_deg, None, box.span * 2 * CONE_SHARE), "cone picked"))
    return Map("Map of where the photo was taken", box, origin, shapes, [Pin(at, "place", "Taken here")])


def shapes_map(figures: Sequence[Sequence[Point]]) -> Map | None:
    """Points, lines and rings, each a list of latitudes and longitudes."""
    if not figures:
        return None
    origin = Origin.amid([place for figure in figures for place in figure])
    drawn = [[origin.project(*place) for place in figure] for figure in figures]
    box = Box.around([point for figure in drawn for point in figure], at_least=50)
    shapes = [Shape(line(f), "area" if f[0] == f[-1] else "trail") for f in drawn if len(f) > 1]
    points = Shape(dots(figure[0] for figure in drawn if len(figure) == 1), "points")
    return Map("Map of the rows", box, origin, [*_land(origin, box), *shapes, points])


def sites_map(sites: Sequence[Site]) -> Map | None:
    placed = [(site, (at.latitude, at.longitude)) for site in sites if (at := site_origin(site))]
    if not placed:
        return None
    origin = Origin.amid([place for _, place in placed])
    points = [origin.project(*place) for _, place in placed]
    box = Box.around(points, at_least=LONE_SITE_SPAN_M if len(points) == 1 else 1000)
    if box.span > MIN_LAND_SPAN_M:
        box = Box.around(points, at_least=box.span / 2)  # Room for the coasts that tell where this is.
    pins, named = list[Pin](), list[Point]()
    for (site, _), (x, y) in zip(placed, points, strict=True):
        title = site_title(site.name)
        has_room = all(abs(x - a) > box.span / 2 or abs(y - b) > box.span / 20 for a, b in named)
        side = "" if len(points) == 1 else "west" if x > box.x else "east"
        named += [(x, y)] * has_room
        pins.append(
            Pin(
                (x, y),
                f"place {side}",
                title * has_room,
                title,
                link("viewpoints", site=site.name),
            )
        )
    return Map("Map of the sites", box, origin, _land(origin, box), pins)


@lru_cache(maxsize=8)
def _land(origin: Origin, box: Box) -> list[Shape]:
    """Land wherever a country's time zone holds: a rough world map that needs no download."""
    if box.span < MIN_LAND_SPAN_M:
        return []
    from tzfpy import get_tz

    step = box.span / LAND_STEPS
    xs, ys = ([middle + step * i for i in range(-LAND_STEPS, LAND_STEPS)] for middle in (box.x, box.y))
    longitudes = [origin.unproject(x, 0)[1] for x in xs]
    runs = []
    for y in ys:
        latitude = origin.unproject(0, y)[0]
        if latitude < ANTARCTIC_DEG:
            continue
        is_land = [not (get_tz(longitude, latitude) or "Etc/").startswith("Etc/") for longitude in longitudes]
        edges = np.flatnonzero(np.diff([False, *is_land, False])).reshape(-1, 2)
        for first, after in edges:
            west, east, half = xs[first] - step / 2, xs[after - 1] + step / 2, step / 2
            runs.append(line([(west, y - half), (east, y - half), (east, y + half), (west, y + half)]) + "z")
    return [Shape("".join(runs), "land")]
