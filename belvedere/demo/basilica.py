"""The landmark: a domed basilica facing south, with a bell tower to the west and a chapel to the east."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from belvedere.demo import masonry as m
from belvedere.demo.shapes import Face, Footprint, card


def cornice(plan: Footprint, up: float, reach: float = 0.6) -> list[Face]:
    lip = up + reach * 0.7
    return plan.solid(m.moulding, (0, up), (reach, lip)) + plan.solid(
        m.marble, (reach, lip), (reach, lip + 0.3), (-0.8, lip + 0.4)
    )


def finial(east: float, north: float, up: float) -> list[Face]:
    return Footprint(east, north, 0.5, 0.5, 6).solid(
        m.gilt, (-0.3, up), (0, up + 0.5), (-0.35, up + 1.1), (-0.46, up + 3)
    )


def nave() -> list[Face]:
    plan = Footprint(0, 2, 17, 16)
    faces = plan.walls(m.entrance, 0, 8) + cornice(plan, 7.7, 0.35) + plan.walls(m.storey, 8, 15.4)
    faces += plan.walls(m.frieze, 15.4, 17) + cornice(plan, 17, 0.8)
    faces += [replace(face, cutout=True) for face in plan.walls(m.balustrade, 17.9, 19.2)]
    faces += [card(m.statue, (x, y, 18.6), 2, 3.8) for x in (-16.8, 16.8) for y in (-14.2, -3, 7, 18)]
    return faces + plan.solid(m.tiles, (-0.8, 17.9), (-7, 21))


def portico() -> list[Face]:
    plan = Footprint(0, -18, 11.5, 4)
    steps = [(3.6 - 0.55 * (i // 2), 0.3 * ((i + 1) // 2)) for i in range(11)]
    faces = plan.solid(m.marble, *steps[:-1], (-3.9, 1.5))
    for x in np.linspace(-10.4, 10.4, 6):
        column = Footprint(x, -21, 0.72, 0.72, 10)
        faces += column.solid(m.marble, (0.25, 1.5), (0, 2.2), (-0.1, 11.9))
        faces += replace(column, sides=4).solid(m.frieze, (-0.15, 11.8), (0.25, 13))
    faces += (
        plan.solid(m.moulding, (-3.9, 13), (0, 13)) + plan.walls(m.inscription, 13, 15) + cornice(plan, 15)
    )
    faces.append(card(m.pediment, (0, -22.3, 15.7), 24.2, 5.2, swivels=False))
    for eave in (-12.1, 12.1):
        slope = np.array([(0, -22.3, 20.9), (0, -8, 20.9), (eave, -8, 15.7), (eave, -22.3, 15.7)])
        faces.append(Face(slope if eave > 0 else slope[[1, 0, 3, 2]], m.tiles))
    return faces + [card(m.statue, (x, -22, up), 1.9, 3.6) for x, up in ((-11.2, 16), (0, 20.6), (11.2, 16))]


def cupola() -> list[Face]:
    drum, lantern = Footprint(0, 1, 9.6, 9.6, 16), Footprint(0, 1, 1.9, 1.9, 8)
    faces = drum.solid(m.storey, (0.5, 19), (0.5, 23.5)) + cornice(drum, 23.2, 0.9)
    faces += drum.walls(m.drum, 24, 31) + cornice(drum, 31, 0.8) + drum.dome(m.ribbed, 31.8, 12, 8)
    faces += lantern.walls(m.drum, 43, 47) + cornice(lantern, 47, 0.35) + lantern.dome(m.ribbed, 47.5, 2.2, 3)
    return faces + finial(0, 1, 49.5)


def tower() -> list[Face]:
    plan = Footprint(-24, -10, 3.8, 3.8)
    faces = plan.walls(m.entrance, 0, 8)
    for paint, bottom, top in (
        (m.shaft, 8, 18),
        (m.shaft, 18, 28),
        (m.clock, 28, 35.5),
        (m.belfry, 35.5, 43),
    ):
        faces += cornice(plan, bottom - 0.5, 0.4) + plan.walls(paint, bottom, top)
    spire = [(-0.3 - 3.35 * share, 43.8 + 9.5 * share) for share in (0, 0.4, 0.7, 0.9, 1)]
    return faces + cornice(plan, 43, 0.8) + plan.solid(m.ribbed, *spire) + finial(-24, -10, 53)


def chapel() -> list[Face]:
    plan = Footprint(22.5, -5, 6, 6, 8)
    faces = plan.walls(partial(m.storey, colour=(226, 172, 140)), 0, 9.5) + plan.walls(m.frieze, 9.5, 11)
    faces += cornice(plan, 11) + plan.dome(partial(m.ribbed, colour=m.BRICK), 11.7, 6.5)
    return faces + finial(22.5, -5, 17.9)


@cache
def basilica() -> list[Face]:
    return nave() + portico() + cupola() + tower() + chapel()


@cache
def vertices() -> np.ndarray:
    return np.unique(np.concatenate([face.corners for face in basilica() if not face.swivels]), axis=0)
