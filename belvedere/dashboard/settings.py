"""How the dashboard was started."""

import re
from dataclasses import dataclass

from belvedere.errors import BelvedereError

OPENSTREETMAP = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
LOOPBACK = "127.0.0.1"
MAX_UPLOAD_MB = 40  # A JPEG from a 100-megapixel phone.


@dataclass(frozen=True)
class Settings:
    port: int
    host: str | None
    basemap: str | None

    @property
    def is_shared(self) -> bool:
        """Any --host, even a loopback one: a proxy on this machine brings other people too."""
        return self.host is not None

    @property
    def address(self) -> str:
        return self.host or LOOPBACK

    @property
    def url(self) -> str:
        host = f"[{self.address}]" if ":" in self.address else self.address
        return f"http://{host}:{self.port}"


def basemap_from(text: str) -> str | None:
    if text.lower() in ("off", "none"):
        return None
    if not (re.match("https?://", text) and all(part in text for part in ("{z}", "{x}", "{y}"))):
        raise BelvedereError(f"'{text}' is no address of map tiles. Give `off`, or one like {OPENSTREETMAP}")
    return text
