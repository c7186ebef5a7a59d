"""The queries of Commons, over simulated files."""

from collections import defaultdict
from math import cos, radians

from belvedere.etl.sources.base import Area
from tests.fake_services import CENTRE

THUMBNAILS, COORDINATES = 30, 40  # For one answer: few enough that each continuation is needed.


class FakeCommons:
    def __init__(self, server):
        self.server, self.files, self.unindexed = server, {}, set()
        self.categories = defaultdict(list)  # Files' numbers, and the titles of other categories.
        server.routes["commons"] = self.answer

    def add(self, number, north_m=0, east_m=0, type="camera", mime="image/jpeg", picture=None, **said):
        east = east_m / 111_195 / cos(radians(CENTRE[0]))
        place = {"lat": CENTRE[0] + north_m / 111_195, "lon": CENTRE[1] + east, "type": type}
        artist = f'<a href="//commons.wikimedia.org/wiki/User:U{number % 90}">user {number % 90}</a>'
        said = {"Artist": artist, "LicenseShortName": "CC BY-SA 4.0"} | said
        info = {
            "mime": mime, "sha1": str(picture or number), "user": "Upload bot",
            "timestamp": "2020-01-02T03:04:05Z",
            "thumburl": f"{self.server.url}/pictures/{picture or number}.jpg?utm_source={len(self.files)}",
            "extmetadata": {name: {"value": value} for name, value in said.items() if value},
        }  # fmt: skip
        self.files[number] = {"info": info, "places": [place | {"primary": type == "camera"}] * bool(type)}

    def answer(self, request):
        asked = request.asked
        assert request.headers["User-Agent"].startswith("Belvedere/") and asked["formatversion"] == "2"
        request.send(getattr(self, asked.get("list", "pages"))(asked))

    def places(self):
        return ((n, p) for n, file in self.files.items() if n not in self.unindexed for p in file["places"])

    def geosearch(self, asked):
        north, west, south, east = map(float, asked["gsbbox"].split("|"))
        if not 100 <= (north - south) * (east - west) * cos(radians(north)) * 111_195**2 <= 400e6:
            return {"error": {"code": "toobig", "info": "Bounding box is too big"}}
        rows = [
            {"pageid": number, "ns": 6, **place}
            for number, place in self.places()
            if south <= place["lat"] <= north and west <= place["lon"] <= east
            and asked["gsnamespace"] == "6" and (place["primary"] or asked["gsprimary"] == "all")
        ]  # fmt: skip
        return {"query": {"geosearch": rows[: min(500, int(asked["gslimit"]))]}}

    def search(self, asked):
        radius, latitude, longitude = asked["srsearch"].removeprefix("nearcoord:").split(",")
        area = Area((float(latitude), float(longitude)), int(radius.removesuffix("m")))
        rows = [{"pageid": n} for n, place in self.places() if area.holds(place["lat"], place["lon"])]
        return self.paged("search", rows, asked, "sroffset")

    def categorymembers(self, asked):
        members = self.categories[asked["cmtitle"]]
        rows = [{"ns": 6, "pageid": m} if isinstance(m, int) else {"ns": 14, "title": m} for m in members]
        return self.paged("categorymembers", rows, asked, "cmcontinue")

    def paged(self, name, rows, asked, token):
        start = int(asked.get(token, 0))
        onward = {"continue": {token: start + 500, "continue": "-||"}} if rows[start + 500 :] else {}
        return {"query": {name: rows[start : start + 500]}} | onward

    def pages(self, asked):
        numbers = [int(number) for number in asked["pageids"].split("|")]
        assert len(numbers) <= 50
        pages = {n: {"pageid": n, "title": f"File:Tower & co {n}.jpg"} for n in numbers if n in self.files}
        onward = {}
        if "imageinfo" in asked["prop"]:
            for token, size in (("iicontinue", THUMBNAILS), ("cocontinue", COORDINATES)):
                start = int(asked.get(token, 50 * ("continue" in asked)))
                for number in list(pages)[start : start + size]:
                    file = self.files[number]
                    is_info = token == "iicontinue"
                    pages[number] |= (
                        {"imageinfo": [file["info"]]} if is_info else {"coordinates": file["places"]}
                    )
                if len(pages) > start + size:
                    onward[token] = start + size
            if len(numbers) == 1:
                onward["iistart"] = "2010-01-01T00:00:00Z"
        missing = [{"pageid": n, "missing": True} for n in numbers if n not in pages]
        end = {"continue": onward | {"continue": "||"}} if onward else {"batchcomplete": True}
        return {"query": {"pages": [*pages.values(), *missing]}} | end
