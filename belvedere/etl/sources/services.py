"""The web services that photos come from, and the pace that each asks of its clients."""

import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Service:
    name: str
    variable: str = ""  # Names another address for the API, such as a proxy's.
    default_api: str = ""
    call_gap_s: float = 0
    downloads_at_once: int = 2
    download_gap_s: float = 0.05
    bytes_per_s: float = float("inf")

    @property
    def api(self) -> str:
        return os.environ.get(self.variable, "").strip() or self.default_api


# 200 calls a minute, and two downloads at a time that share 25 Mbit/s.
COMMONS = Service(
    "Wikimedia Commons",
    "BELVEDERE_COMMONS_API",
    "https://commons.wikimedia.org/w/api.php",
    call_gap_s=0.35,
    bytes_per_s=3e6,
)
WIKIDATA = Service(
    "Wikidata", "BELVEDERE_WIKIDATA_API", "https://www.wikidata.org/w/api.php", call_gap_s=0.35
)
# 3,600 calls an hour. The picture servers state no limit, but shut out those who hurry for an hour.
FLICKR = Service(
    "Flickr",
    "BELVEDERE_FLICKR_API",
    "https://api.flickr.com/services/rest/",
    call_gap_s=1.05,
    downloads_at_once=3,
    download_gap_s=0.2,
)
ANY_HOST = Service("The server")
