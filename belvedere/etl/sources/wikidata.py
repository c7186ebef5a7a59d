"""From a landmark's name to its place and its category on Commons."""

import re
from dataclasses import dataclass
from typing import Any

from belvedere.errors import BelvedereError
from belvedere.etl.sources.markup import tidy
from belvedere.etl.sources.mediawiki import ask
from belvedere.etl.sources.services import WIKIDATA
from belvedere.etl.sources.web import Web

HITS = 12  # Songs, paintings and films are among them.
# The tower has articles in 170 languages, and its namesakes in a few. A lead this large is no ambiguity.
FAME_RATIO = 5
MIN_FAME = 15


@dataclass(frozen=True)
class Landmark:
    item: str
    label: str
    description: str | None
    location: tuple[float, float]
    category: str | None
    fame: int  # How many Wikimedia projects have a page on it.
    is_exact: bool  # The name is its label or one of its aliases.

    def __str__(self) -> str:
        about = f", {self.description}" if self.description else ""
        return f"{self.item}: {self.label}{about} ({self.location[0]:.5f},{self.location[1]:.5f})"


def find_landmark(name: str, item: str | None = None) -> tuple[Landmark, list[Landmark]]:
    """The place of this name, or with this item's id, and the other places that the name may mean."""
    web = Web(WIKIDATA)
    if item is None:
        hits = ask(web, action="wbsearchentities", search=name, language="en", limit=HITS).get("search", [])
    elif re.fullmatch(r"Q\d+", item := item.strip().upper()):
        hits = [{"id": item}]
    else:
        raise BelvedereError(f"--wikidata {item} is not an item's id. Write it as Q243.")
    wanted = {"props": "claims|sitelinks|labels|descriptions", "languages": "en"}
    ids = "|".join(hit["id"] for hit in hits)
    entities = ask(web, action="wbgetentities", ids=ids, **wanted).get("entities", {}) if hits else {}
    places = [place for hit in hits if (place := _place(name, hit, entities.get(hit["id"], {})))]
    if not places:
        raise BelvedereError(
            f"Wikidata knows no place on Earth as '{item or name}'. Check the spelling, or give --at LAT,LON."
        )
    best, *rivals = sorted([p for p in places if p.is_exact] or places, key=lambda place: -place.fame)
    if rivals and best.fame < max(MIN_FAME, FAME_RATIO * rivals[0].fame):
        raise BelvedereError(
            f"'{name}' may be any of these. Choose one with --wikidata {best.item}, or give --at LAT,LON."
            + "".join(f"\n  {place}" for place in (best, *rivals))
        )
    return best, rivals


def _place(name: str, hit: dict[str, Any], entity: dict[str, Any]) -> Landmark | None:
    points = [point for point in _values(entity, "P625") if point.get("globe", "/Q2").endswith("/Q2")]
    if not points:
        return None
    label, description = (
        tidy(hit.get(key) or (entity.get(f"{key}s") or {}).get("en", {}).get("value"))
        for key in ("label", "description")
    )
    names = (label or "", hit.get("match", {}).get("text", ""))
    return Landmark(
        hit["id"],
        label or name,
        description,
        (float(points[0]["latitude"]), (float(points[0]["longitude"]) + 180) % 360 - 180),
        next((tidy(category) for category in _values(entity, "P373")), None),
        len(entity.get("sitelinks") or ()),
        name.casefold() in map(str.casefold, names),
    )


def _values(entity: dict[str, Any], key: str) -> list[Any]:
    """A property's values, the preferred ones first."""
    claims = [
        claim for claim in (entity.get("claims") or {}).get(key, []) if claim.get("rank") != "deprecated"
    ]
    claims.sort(key=lambda claim: claim.get("rank") != "preferred")
    return [claim["mainsnak"]["datavalue"]["value"] for claim in claims if "datavalue" in claim["mainsnak"]]
