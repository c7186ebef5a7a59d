"""Flickr: the photos tagged around a site."""

import os
import time
from collections.abc import Generator, Iterator, Sequence
from typing import Any
from urllib.parse import quote_plus

from belvedere.errors import BelvedereError
from belvedere.etl.sources.base import Area, Busy, Listing, Source
from belvedere.etl.sources.flickr_photo import CITY_ACCURACY, flickr_listing
from belvedere.etl.sources.services import FLICKR
from belvedere.etl.work import stderr

KEY_VARIABLE = "FLICKR_API_KEY"

# fmt: off
LICENCES = {
    0: "All rights reserved", 7: "No known copyright restrictions", 8: "United States Government Work",
    9: "CC0 1.0", 10: "Public Domain Mark 1.0",
    4: "CC BY 2.0", 5: "CC BY-SA 2.0", 6: "CC BY-ND 2.0",
    2: "CC BY-NC 2.0", 1: "CC BY-NC-SA 2.0", 3: "CC BY-NC-ND 2.0",
    11: "CC BY 4.0", 12: "CC BY-SA 4.0", 13: "CC BY-ND 4.0",
    14: "CC BY-NC 4.0", 15: "CC BY-NC-SA 4.0", 16: "CC BY-NC-ND 4.0",
}
# fmt: on
# By address. An open licence allows commercial use and changes.
CHOICES = {"flickr": (4, 5, 7, 8, 9, 10, 11, 12), "flickr:cc": range(1, 17), "flickr:all": range(17)}
SIZES = ("url_l", "url_c", "url_z", "url_o", "url_m")  # Best first: `l` is as large as a working copy.

PER_PAGE = 250
REACHABLE = 4000  # Later pages repeat earlier ones, without an error.
SAFE_TOTAL = 3000  # The stated total is only roughly right.
MAX_CHECKS = 1000  # By id, in one refresh: under a third of an hour's calls.
PASSING_CODES, NOT_FOUND, BAD_KEY = (0, 10, 105, 201), 1, 100

Photo = dict[str, Any]


class FlickrSource(Source):
    kind = realm = "flickr"
    precedence = 0
    service = FLICKR
    is_search = True
    max_radius_m = 31_000

    @property
    def searches_by_place(self) -> bool:
        return True

    def check(self) -> None:
        if self.address not in CHOICES:
            raise BelvedereError(f"'{self.address}' is not a source. Write one of: {', '.join(CHOICES)}.")
        _key()

    def listings(self, area: Area) -> Iterator[Listing]:
        latitude, longitude = self.centre_of(area)
        search = {
            **{"lat": latitude, "lon": longitude, "radius": area.radius_m / 1000, "radius_units": "km"},
            **{"has_geo": 1, "accuracy": CITY_ACCURACY, "media": "photos", "content_types": 0},
            "extras": ",".join(("geo", "license", "date_upload", "date_taken", "owner_name", *SIZES)),
            "per_page": PER_PAGE,
        }
        seen = set()
        for photo in self._search(search, 1, int(time.time()) + 86_400, CHOICES[self.address]):
            if str(photo["id"]) not in seen and self._is_allowed(photo):
                seen.add(str(photo["id"]))
                yield _listing(photo, area)

    def gone(self, refs: Sequence[str]) -> set[str]:
        gone = set()
        for ref in refs[:MAX_CHECKS]:
            photo = self._call("getInfo", photo_id=ref.rpartition("/")[2]).get("photo")
            if not (photo and self._is_allowed(photo)):
                gone.add(ref)
        return gone

    def _is_allowed(self, photo: Photo) -> bool:
        is_public = str(photo.get("visibility", photo).get("ispublic", 1)) != "0"
        return is_public and ("license" not in photo or int(photo["license"]) in CHOICES[self.address])

    def _search(self, search: Photo, first: int, last: int, licences: Sequence[int]) -> Iterator[Photo]:
        """Everything uploaded from the first second to the last, in windows that can be read to the end."""
        window = {"min_upload_date": first, "max_upload_date": last, "license": ",".join(map(str, licences))}
        can_split = first < last or len(licences) > 1
        if (yield from self._read(search | window | {"sort": "date-posted-asc"}, can_split)):
            return
        if first < last:
            yield from self._search(search, first, (first + last) // 2, licences)
            yield from self._search(search, (first + last) // 2 + 1, last, licences)
        elif can_split:
            for licence in licences:
                yield from self._search(search, first, last, [licence])
        else:
            yield from self._read(search | window | {"sort": "date-posted-desc"}, can_split)
            stderr.print(f"Over {REACHABLE:,} photos reached Flickr in one second; some may be hidden.")

    def _read(self, search: Photo, can_split: bool) -> Generator[Photo, None, bool]:
        """A window's pages. Returns whether that was all of it."""
        seen: set[str] = set()
        for page in range(1, REACHABLE // PER_PAGE + 1):
            found = self._call("search", page=page, **search)["photos"]
            if can_split and int(found["total"]) > SAFE_TOTAL:
                return False
            new = [photo for photo in found["photo"] if str(photo["id"]) not in seen]
            seen.update(str(photo["id"]) for photo in new)
            yield from new
            # A full last page may mean that the total is too low.
            if not new or (page >= int(found["pages"]) and len(found["photo"]) < PER_PAGE):
                return True
        return False

    def _call(self, method: str, **parameters: Any) -> Any:
        key = _key()

        def check(answer: Any) -> None:
            if answer["stat"] == "ok":
                answer["photos" if method == "search" else "photo"].keys()
            elif (code := int(answer["code"])) == BAD_KEY:
                raise BelvedereError(f"Flickr does not accept the key. Put a valid one in {KEY_VARIABLE}.")
            elif (method, code) != ("getInfo", NOT_FOUND):
                message = str(answer.get("message")).replace(key, "…").replace(quote_plus(key), "…")[:200]
                if code in PASSING_CODES:
                    raise Busy(f"it answers error {code} ({message})")
                raise BelvedereError(f"Flickr refuses a request with error {code} ({message}).")

        common = {"method": f"flickr.photos.{method}", "api_key": key, "format": "json", "nojsoncallback": 1}
        return self.web.call(common | parameters, check)


def _key() -> str:
    if not (key := os.environ.get(KEY_VARIABLE, "").strip()):
        raise BelvedereError(f"Flickr needs an API key. Put yours in the variable {KEY_VARIABLE}.")
    return key


def _listing(photo: Photo, area: Area) -> Listing:
    def text(name: str) -> str:
        return "" if photo.get(name) is None else str(photo[name])

    is_dated = text("datetakenunknown") != "1" and text("datetakengranularity") in ("", "0")
    return flickr_listing(
        area,
        photo_id=text("id"),
        owner=text("owner"),
        name=text("ownername"),
        place=(text("latitude"), text("longitude")),
        accuracy=text("accuracy"),
        taken=text("datetaken") if is_dated else "",
        uploaded=text("dateupload"),
        title=text("title"),
        licence=LICENCES.get(int(text("license") or -1)),
        url=next(filter(None, map(text, SIZES)), None),
    )
