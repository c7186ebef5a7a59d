"""The viewpoints on show, as files to take away. Files get passed on, so none holds a local path."""

import base64
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from belvedere.analytics.directions import how_to_shoot
from belvedere.analytics.gallery import Photo, picture_jpeg
from belvedere.analytics.gpx import Waypoint, write_waypoints
from belvedere.analytics.plain_values import as_plain
from belvedere.analytics.spots import Spot
from belvedere.dashboard.data import connection
from belvedere.dashboard.layers import Ground, viewpoints_map
from belvedere.dashboard.rendering import render, stylesheet
from belvedere.dashboard.words import best_time, site_title, spot_title

SPOTS_IN_GUIDE = 12  # A day's walk, and a file that fits in an email.
# Of belvedere.viewpoints.
# fmt: off
PROPERTIES = (
    "site", "viewpoint_id", "rank", "score", "mean_score", "photo_count", "photographer_count", "placed_by",
    "accuracy_m", "heading_deg", "pitch_deg", "focal_35mm", "distance_m",
)
# fmt: on


@dataclass(frozen=True)
class Downloads:
    ground: Ground
    spots: Sequence[Spot]
    advice: dict[int, Any]
    when: str  # The filters, in words.

    def gpx(self) -> str:
        write_waypoints(output := io.StringIO(), map(self._waypoint, self.spots))
        return output.getvalue()

    def geojson(self) -> str:
        collection = {"type": "FeatureCollection", "features": [_feature(spot) for spot in self.spots]}
        return json.dumps(as_plain(collection), ensure_ascii=False)

    def guide(self) -> str:
        """One HTML file, with its pictures inside it."""
        spots = self.spots[:SPOTS_IN_GUIDE]
        with connection() as db:

            def embed(photo: Photo, large: bool) -> str:
                return data_url(picture_jpeg(db, photo.content_hash, large) or b"")

            return render(
                "guide",
                embed,
                site=self.ground.site,
                landmark=self.ground.landmark,
                spots=spots,
                advice=self.advice,
                when=self.when,
                map=viewpoints_map(self.ground, spots),
                style=stylesheet("content", "map", "guide"),
                today=date.today(),
            )

    def _waypoint(self, spot: Spot) -> Waypoint:
        view = spot.viewpoint
        tips = self.advice.get(view["viewpoint_id"])
        about = ". ".join(filter(None, [spot_title(view), how_to_shoot(view), tips and best_time(tips)]))
        name = f"{site_title(self.ground.site.name)} {view['rank']}"
        return Waypoint(view["longitude"], view["latitude"], name, f"{about}.")


def _feature(spot: Spot) -> dict[str, Any]:
    view, properties = spot.viewpoint, {name: spot.viewpoint[name] for name in PROPERTIES}
    for best in spot.photos[:1]:
        properties |= {"photographer": best.photographer, "licence": best.licence, "page_url": best.page_url}
    point = {"type": "Point", "coordinates": [round(view["longitude"], 7), round(view["latitude"], 7)]}
    return {"type": "Feature", "geometry": point, "properties": properties}


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
