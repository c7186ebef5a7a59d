"""Flickr's search and getInfo, over simulated photos."""

import math

from belvedere.etl.sources.base import Area
from tests.fake_services import CENTRE, KEY


class FakeFlickr:
    def __init__(self, server):
        self.server, self.photos, self.unindexed, self.stated_share = server, {}, set(), 0.9
        server.routes["flickr"] = self.answer

    def add(self, number, north_m=0, **values):
        self.photos[number] = {
            "id": str(number), "owner": f"{number % 700}@N03", "ownername": f"name {number % 700}",
            "title": f"photo {number}", "license": "4", "accuracy": "16",
            "latitude": str(CENTRE[0] + north_m / 111_195), "longitude": CENTRE[1],
            "dateupload": str(1_300_000_000 + 3600 * number), "datetaken": "2011-03-04 05:06:07",
            "datetakenunknown": "0", "datetakengranularity": 0,
            "url_l": f"{self.server.url}/pictures/{number}.jpg",
        } | values  # fmt: skip

    def answer(self, request):
        asked = request.asked
        if asked["api_key"] != KEY:
            request.send({"stat": "fail", "code": 100, "message": f"Invalid API Key {asked['api_key']}"})
        elif asked["method"] == "flickr.photos.search":
            request.send({"stat": "ok", "photos": self.search(asked)})
        elif photo := self.photos.get(int(asked["photo_id"])):
            request.send({"stat": "ok", "photo": {"id": photo["id"], "license": photo["license"]}})
        else:
            request.send({"stat": "fail", "code": 1, "message": "Photo not found"})

    def search(self, asked):
        assert 0 < float(asked["radius"]) < 32
        area = Area((float(asked["lat"]), float(asked["lon"])), 1000 * float(asked["radius"]))
        first, last = int(asked["min_upload_date"]), int(asked["max_upload_date"])
        licences = asked["license"].split(",")
        found = [
            photo
            for number, photo in self.photos.items()
            if first <= int(photo["dateupload"]) <= last and photo["license"] in licences
            and number not in self.unindexed and area.holds(float(photo["latitude"]), photo["longitude"])
        ]  # fmt: skip
        found.sort(key=lambda photo: int(photo["dateupload"]))
        if asked["sort"] == "date-posted-desc":
            found.reverse()
        size = min(250, int(asked["per_page"]))
        page = min(int(asked["page"]), 4000 // size)  # Later pages repeat the last reachable one.
        total = math.ceil(self.stated_share * len(found))
        number = str if page % 2 else int
        counts = {"page": page, "pages": number(math.ceil(total / size)), "total": number(total)}
        return counts | {"photo": found[(page - 1) * size : page * size]}
