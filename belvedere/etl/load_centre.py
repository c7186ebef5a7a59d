"""Choosing a site's centre and time zone from what its sources list."""

from belvedere.errors import BelvedereError
from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)

CLUSTER_M = 400  # A square that holds the people around one landmark.
SAMPLE_SIZE = 1000  # Of tags: enough to find the densest square, and quick at any size.
CLUSTERING = {"cluster_m": CLUSTER_M, "sample_size": SAMPLE_SIZE}


def likely_centre(db: Connection, site_id: int) -> tuple[float, float] | None:
    """Where `settle_centre` will put it, unless the pictures' own tags say otherwise."""
    site = db.execute(QUERIES["current_centre"], {"site_id": site_id}).fetchall()[0]
    if site.is_asked or site.holds_tags:
        return site.latitude, site.longitude
    return db.execute(QUERIES["densest_cluster"], CLUSTERING).fetchone()


def settle_centre(db: Connection, site_id: int) -> None:
    """The centre is `--at`, or else the densest cluster of tags.

    The grid hangs on the centre, so one that was found stays for as long as any tag is within its radius.
    """
    key = {"site_id": site_id}
    site = db.execute(QUERIES["current_centre"], key).fetchall()[0]
    if site.is_asked:
        if not site.holds_tags and db.execute(QUERIES["any_swapped_tag"], key).fetchone():
            raise BelvedereError(
                "No tag lies within the site's radius, but some would with latitude and longitude swapped. "
                "Check their order in --at (latitude first) and in the table's header."
            )
        centre = None if site.is_settled else site
    elif site.holds_tags:
        centre = None
    else:
        centre = db.execute(QUERIES["densest_cluster"], CLUSTERING).fetchone()
    if centre:
        from tzfpy import get_tz  # Its polygons take a moment to load.

        place = {"latitude": centre.latitude, "longitude": centre.longitude}
        db.execute(QUERIES["set_centre"], key | place | {"zone": get_tz(centre.longitude, centre.latitude)})
