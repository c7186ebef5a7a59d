"""Counting a site's photo-user-days, for the views `visitors` and `visitors_by_*`."""

from datetime import date, timedelta
from itertools import pairwise
from statistics import median_low

from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)

# A smaller hexagon would map the error of the tags. Round sizes seldom change as photos arrive.
HEXAGON_SIDES_M = [step * 10.0**power for power in range(1, 6) for step in (2, 5, 10)]
# Nine tags in ten lie within so many sides of the centre, or fewer: some hundreds of hexagons.
SIDES_TO_EDGE = 30
# A camera with a wrong clock leaves a few visits far from all others, which must not move "the latest year".
# They are so many at most, and a tenth of all,
MAX_STRAY_VISITS = 3
# beyond a silence of a month and of so many usual gaps. Chance makes one gap in a thousand that long.
MIN_SILENCE = timedelta(days=30)
SILENCE_IN_GAPS = 10


def publish_visits(db: Connection, site_id: int) -> bool:
    """Count again if anything that the counts rest on has changed, and say whether it had."""
    site = {"site_id": site_id}
    with db.transaction():
        [inputs] = db.execute(QUERIES["inputs"], site)
        if inputs.is_counted:
            return False
        [(days,)] = db.execute(QUERIES["visit_days"], site, binary=True)
        span = {"digest": inputs.digest, "trend_start": _edge(days), "trend_end": _edge(days[::-1])}
        sizes = {"sides_m": HEXAGON_SIDES_M, "sides_to_edge": SIDES_TO_EDGE}
        db.execute(QUERIES["clear"], site)
        db.execute(QUERIES["add_span"], site | span | sizes)
        db.execute(QUERIES["add_periods"], site)
        db.execute(QUERIES["add_hexagons"], site)
    return True


def _edge(days: list[date]) -> date | None:
    """The first of these visits that is no stray. They are in order, forwards or backwards."""
    gaps = [abs(later - day) for day, later in pairwise(days)]
    silence = max(MIN_SILENCE, SILENCE_IN_GAPS * median_low([*filter(None, gaps)] or [timedelta()]))
    near_edge = gaps[: min(MAX_STRAY_VISITS, len(days) // 10)]
    strays = max((count for count, gap in enumerate(near_edge, 1) if gap > silence), default=0)
    return days[strays] if days else None
