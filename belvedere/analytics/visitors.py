"""Counting a site's photo-user-days, for the views `visitors` and `visitors_by_*`."""

from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)

# A smaller hexagon would map the error of the tags. Round sizes seldom change as photos arrive.
HEXAGON_SIDES_M = [step * 10.0**power for power in range(1, 6) for step in (2, 5, 10)]
# Nine tags in ten lie within so many sides of the centre, or fewer: some hundreds of hexagons.
SIDES_TO_EDGE = 30


def publish_visits(db: Connection, site_id: int) -> bool:
    """Count again if anything that the counts rest on has changed, and say whether it had."""
    site = {"site_id": site_id}
    with db.transaction():
        [inputs] = db.execute(QUERIES["inputs"], site)
        if inputs.is_counted:
            return False
        sizes = {"sides_m": HEXAGON_SIDES_M, "sides_to_edge": SIDES_TO_EDGE}
        db.execute(QUERIES["clear"], site)
        db.execute(QUERIES["add_span"], site | sizes | {"digest": inputs.digest})
        db.execute(QUERIES["add_periods"], site)
        db.execute(QUERIES["add_hexagons"], site)
    return True
