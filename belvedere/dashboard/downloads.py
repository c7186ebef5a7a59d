"""A site's viewpoints as files to take away. Files get passed on, so none holds a local path."""

import base64
import json
from collections.abc import Sequence
from datetime import date
from typing import Any

from belvedere.analytics.export import export_bytes
from belvedere.analytics.gallery import Photo, picture_jpeg, web_address
from belvedere.analytics.spots import Spot
from belvedere.dashboard.data import connection
from belvedere.dashboard.layers import Ground, viewpoints_map
from belvedere.dashboard.rendering import render, stylesheet

SPOTS_IN_GUIDE = 12  # A day's walk, and a file that fits in an email.


def gpx(site: str) -> bytes:
    with connection() as db:
        return export_bytes(db, site, ".gpx")


def geojson(site: str) -> str:
    with connection() as db:
        collection = json.loads(export_bytes(db, site, ".geojson"))
    for feature in collection["features"]:
        properties = feature["properties"]
        del properties["source_ref"]
        properties["page_url"] = web_address(properties["page_url"])
    return json.dumps(collection, ensure_ascii=False)


def guide(ground: Ground, spots: Sequence[Spot], advice: dict[int, Any], when: str) -> str:
    """One HTML file, with its pictures inside it."""
    spots = spots[:SPOTS_IN_GUIDE]
    with connection() as db:

        def embed(photo: Photo, large: bool) -> str:
            return data_url(picture_jpeg(db, photo.content_hash, large) or b"")

        return render(
            "guide",
            embed,
            site=ground.site,
            spots=spots,
            advice=advice,
            when=when,
            map=viewpoints_map(ground, spots),
            style=stylesheet("content", "map", "guide"),
            today=date.today(),
        )


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
