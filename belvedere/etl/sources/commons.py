"""Wikimedia Commons: the files around a site and in its landmark's category, or those of one category."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any
from urllib.parse import quote, unquote

from belvedere.errors import BelvedereError
from belvedere.etl.sources.base import Area, Listing, Source
from belvedere.etl.sources.commons_search import files_in, files_near
from belvedere.etl.sources.markup import plain_text, tidy
from belvedere.etl.sources.mediawiki import query
from belvedere.etl.sources.services import COMMONS
from belvedere.etl.work import chunks
from belvedere.models.facts import author, checked_position, checked_time

IDS_PER_CALL = 50
PHOTO_TYPES = ("image/jpeg", "image/png", "image/tiff", "image/webp")
REF = "https://commons.wikimedia.org/?curid="  # A file keeps its id when it is renamed.
DETAILS = {
    "prop": "imageinfo|coordinates",
    "iiprop": "url|size|mime|sha1|timestamp|extmetadata",
    "iiextmetadatafilter": "Artist|Attribution|DateTimeOriginal|License|LicenseShortName",
    "iiurlwidth": 1280,  # The first of the standard widths that fills a working copy.
    "coprimary": "all",
    "coprop": "type|globe",
    "colimit": "max",
}

_DATE = r"(\d{4})[-:](\d\d)[-:](\d\d)(?:[T, ]+(\d\d):(\d\d)(?::(\d\d))?)?"
_VAGUE = re.compile(r"before|after|between|circa|upload|\bor\b", re.IGNORECASE)
_USER_LINK = re.compile(r"""(?:/wiki/|title=)User:([^"'&/#?]+)""")


class CommonsSource(Source):
    """Its address is `commons`, or `commons:Category:NAME`."""

    kind = realm = "commons"
    precedence = 0
    service = COMMONS
    is_search = True
    max_radius_m = 50_000

    @property
    def category(self) -> str:
        return self.address.partition(":Category:")[2]

    @property
    def searches_by_place(self) -> bool:
        return not self.category

    def check(self) -> None:
        if self.category:
            asked = {"list": "categorymembers", "cmtitle": f"Category:{self.category}", "cmlimit": 1}
            if not next(query(self.web, cmtype="file|subcat", **asked))["categorymembers"]:
                raise BelvedereError(f"Commons has nothing in a category '{self.category}'. Check its name.")

    def listings(self, area: Area) -> Iterator[Listing]:
        near = [] if self.category else files_near(self.web, self.centre_of(area), area.radius_m)
        category = self.category or area.category
        depths = files_in(self.web, category) if category else {}
        for page in self._pages(sorted({*near, *depths}), **DETAILS):
            if listing := _listing(page, area, depths.get(page["pageid"])):
                yield listing

    def gone(self, refs: Sequence[str]) -> set[str]:
        pages = self._pages([int(ref.removeprefix(REF)) for ref in refs], prop="info")
        return {f"{REF}{page['pageid']}" for page in pages if page.get("missing") or page.get("redirect")}

    def _pages(self, ids: Sequence[int], **asked: Any) -> Iterator[dict[str, Any]]:
        for some in chunks(ids, IDS_PER_CALL):
            pages: dict[int, dict[str, Any]] = {}
            for part in query(self.web, pageids="|".join(map(str, some)), **asked):
                for page in part["pages"]:
                    earlier = pages.get(page["pageid"], {})
                    coordinates = earlier.get("coordinates", []) + page.get("coordinates", [])
                    pages[page["pageid"]] = page | earlier | {"coordinates": coordinates}
            yield from pages.values()


def _listing(page: dict[str, Any], area: Area, depth: int | None) -> Listing | None:
    """None for what is no photo, or none of this place."""
    file = (page.get("imageinfo") or [{}])[0]
    if file.get("mime") not in PHOTO_TYPES:
        return None
    places = _places(page)
    away_m = min((area.distance_m(*place) for place in places.values()), default=None)
    if "camera" not in places and (away_m or 0) > area.radius_m:
        return None
    said = {name: str(field.get("value") or "") for name, field in (file.get("extmetadata") or {}).items()}
    credit = said.get("Artist") or said.get("Attribution", "")  # The uploader may be a bot.
    name, users = author(plain_text(credit)), set(_USER_LINK.findall(credit))
    latitude, longitude = places.get("camera", (None, None))
    ref, title = f"{REF}{page['pageid']}", page["title"]
    return Listing(
        ref,
        ref,
        file.get("sha1") or file.get("timestamp"),
        account=tidy(unquote(users.pop()).replace("_", " ").lower()[:200])
        if name and len(users) == 1
        else None,
        photographer=name,
        latitude=latitude,
        longitude=longitude,
        taken_at=taken_at(said.get("DateTimeOriginal", "")),
        uploaded_at=datetime.fromisoformat(file["timestamp"]) if file.get("timestamp") else None,
        title=tidy(title.removeprefix("File:")),
        licence=plain_text(said.get("LicenseShortName") or said.get("License", "")),
        page_url=f"https://commons.wikimedia.org/wiki/{quote(title.replace(' ', '_'), safe=':(),')}",
        url=file.get("thumburl") or file.get("url"),
        category_depth=depth,
        away_m=away_m,
    )


def _places(page: dict[str, Any]) -> dict[str | None, tuple[float, float]]:
    """The position of each type, such as `camera` or `object`."""
    places: dict[str | None, tuple[float, float]] = {}
    for point in sorted(page["coordinates"], key=lambda point: not point.get("primary")):
        if point.get("globe", "earth") == "earth":
            with suppress(ValueError):
                places.setdefault(
                    point.get("type"), checked_position(float(point["lat"]), float(point["lon"]))
                )
    return places


def taken_at(html: str) -> datetime | None:
    """Only a whole date counts: the field also holds years, guesses and prose."""
    text = plain_text(html) or ""
    date = re.match(_DATE, text) or re.search(f'datetime="{_DATE}', html)
    if date and not _VAGUE.search(text):
        with suppress(ValueError):
            year, month, day, hour, minute, second = (int(part or 0) for part in date.groups())
            return checked_time(datetime(year, month, day, hour, minute, second))
    return None
