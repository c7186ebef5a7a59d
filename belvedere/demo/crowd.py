"""Who photographs what, from where, when and how well."""

from datetime import date, datetime, timedelta

import numpy as np
from astral import sun

from belvedere.demo import site
from belvedere.demo.basilica import vertices
from belvedere.demo.camera import Camera, direction
from belvedere.demo.light import OBSERVER
from belvedere.demo.other_things import SUBJECTS
from belvedere.demo.truth import LANDMARK, Truth

LONG_PX, SHORT_PX = 960, 640
LENSES_MM = (18, 20, 24, 26, 28, 32, 35, 40, 45, 50)
FIRST_DAY, DAYS = date(2023, 1, 1), 1096
VISITS_BY_MONTH = (2, 2, 4, 7, 9, 10, 11, 11, 9, 6, 3, 4)
WEEKEND_FACTOR = 1.9
# Shares of the photos. Wanderers stand between the favourite spots, and so link them into one model.
OTHER_SHARE, WANDERER_SHARE, PROLIFIC_SHARE = 0.1, 0.25, 0.17
TAG_SHARES = {"gps": 0.78, "missing": 0.11, "pin": 0.07, "astray": 0.04}
GPS_ERROR_M, SPOT_SPREAD_M = 2.5, 1.6
PIN = site.to_degrees(0, -20)


def _deal(shares: list[float], count: int, rng: np.random.Generator) -> np.ndarray:
    """Shuffled indices in just those proportions, so that a small crowd has some of each."""
    return rng.permutation(np.searchsorted(np.cumsum(shares), (np.arange(count) + 0.5) / count))


def _days(count: int, rng: np.random.Generator) -> list[date]:
    days = [FIRST_DAY + timedelta(offset) for offset in range(DAYS)]
    weights = np.array(
        [VISITS_BY_MONTH[d.month - 1] * (WEEKEND_FACTOR if d.weekday() > 4 else 1) for d in days]
    )
    return [days[i] for i in np.sort(rng.choice(DAYS, count, p=weights / weights.sum()))]


def _time(day: date, best_time: str, skill: float, rng: np.random.Generator) -> datetime:
    """The skilled come for the low sun or the blue hour; the others come during the day."""
    sunrise, sunset = (event(OBSERVER, day, site.TIME_ZONE) for event in (sun.sunrise, sun.sunset))
    if rng.random() > 0.15 + 0.65 * skill:
        time = sunrise + (sunset - sunrise) * rng.uniform(0.2, 0.85)
    elif rng.random() < 0.25:
        time = sunset + timedelta(minutes=rng.uniform(6, 28))
    else:
        margin = timedelta(minutes=rng.uniform(30, 85))
        time = sunrise + margin if best_time == "morning" else sunset - margin
    return time.replace(microsecond=0)


def _position(spot: site.Spot | None, rng: np.random.Generator) -> tuple[float, float, float]:
    if spot:
        east, north = rng.normal((spot.east_m, spot.north_m), SPOT_SPREAD_M)
        return float(east), float(north), spot.up_m
    east, north, _ = direction(rng.uniform(112, 238), 0) * rng.uniform(64, 84)
    return float(east), float(north), site.EYE_HEIGHT_M


def _compose(position: tuple[float, float, float], careless: bool, rng: np.random.Generator) -> Camera:
    """Centre the landmark and take the longest lens that holds it. The careless miss and zoom wrongly."""
    size = (SHORT_PX, LONG_PX) if rng.random() < 0.22 else (LONG_PX, SHORT_PX)
    east, north, up = (vertices() - position).T
    towards = site.bearing_deg(-position[0], -position[1])
    turns = (np.degrees(np.arctan2(east, north)) - towards + 180) % 360 - 180
    rises = np.degrees(np.arctan2(up, np.hypot(east, north)))
    heading, pitch = towards + (turns.min() + turns.max()) / 2, (rises.min() + rises.max()) / 2 - 1.5
    pixels, _ = Camera(position, heading, pitch, 0, 1, *size).project(vertices())
    longest = 1 / np.abs(pixels / size * 2 - 1).max()
    wanted = longest * (rng.uniform(0.7, 1.5) if careless else rng.uniform(0.8, 0.94))
    lens = max((lens for lens in LENSES_MM if lens <= wanted), default=LENSES_MM[0])
    turn, nod = rng.normal(0, (8, 4) if careless else (2, 0.5))
    return Camera(position, float(heading + turn) % 360, float(pitch + nod), 0, lens, *size)


def _tag(kind: str, east: float, north: float, rng: np.random.Generator) -> tuple[float, float] | None:
    if kind == "missing":
        return None
    if kind == "pin":
        return PIN
    error = (
        rng.normal(0, GPS_ERROR_M, 2)
        if kind == "gps"
        else direction(rng.uniform(0, 360), 0) * rng.uniform(120, 400)
    )
    return site.to_degrees(east + float(error[0]), north + float(error[1]))


def plan(count: int = 72, seed: int = 0) -> list[Truth]:
    """The truth about each photo that `render_photos` draws, in order of date, without drawing any."""
    rng = np.random.default_rng(seed)
    others = max(2, count // 2)
    skills = rng.beta(2.2, 1.3, others + 1)
    authors = _deal([PROLIFIC_SHARE] + [(1 - PROLIFIC_SHARE) / others] * others, count, rng)
    at_spots = 1 - OTHER_SHARE - WANDERER_SHARE
    choices = [(subject, None, OTHER_SHARE / len(SUBJECTS)) for subject in SUBJECTS]
    scenes = [
        *choices,
        (LANDMARK, None, WANDERER_SHARE),
        *((LANDMARK, s, at_spots * s.popularity) for s in site.SPOTS),
    ]
    scene_of = _deal([share for *_, share in scenes], count, rng)
    tag_kinds = [list(TAG_SHARES)[i] for i in _deal(list(TAG_SHARES.values()), count, rng)]
    photos = []
    for i, day in enumerate(_days(count, rng)):
        subject, spot, _ = scenes[scene_of[i]]
        skill = skills[authors[i]]
        blurred, tilted, dark, careless = rng.random(4) < 0.4 * (1 - skill)
        east, north, up = position = _position(spot, rng)
        camera = _compose(position, careless, rng)
        best_time = spot.best_time if spot else "morning" if east > 0 else "evening"
        photos.append(
            Truth(
                file_name=f"simulated-{i + 1:04}.jpg",
                subject=subject,
                photographer=f"Simulated photographer {authors[i] + 1:02}",
                taken_at=_time(day, best_time, skill, rng),
                east_m=east,
                north_m=north,
                up_m=up,
                heading_deg=camera.heading_deg,
                pitch_deg=camera.pitch_deg,
                roll_deg=rng.uniform(3, 9) * float(rng.choice([-1, 1])) if tilted else rng.normal(0, 0.4),
                focal_35mm=int(camera.focal_35mm),
                width=camera.width,
                height=camera.height,
                spot=spot,
                overcast=rng.random() < 0.1,
                blur_px=rng.uniform(1, 1.8) if blurred else 0,
                exposure=rng.uniform(0.5, 0.7) if dark else rng.uniform(0.97, 1.03),
                tag=_tag(tag_kinds[i], east, north, rng),
                tag_kind=tag_kinds[i],
                focal_in_exif=rng.random() < 0.88,
            )
        )
    return photos
