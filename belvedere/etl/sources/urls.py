"""The URL of a picture, as a table gives it."""

import hashlib
import re

from belvedere.etl.sources.base import Listing

MAX_NAME_LENGTH = 500  # An index entry holds 2,700 bytes.
_WEB = re.compile(r"(https?://)(?:[^/?#]*@)?(.+)", re.IGNORECASE | re.DOTALL)


def is_url(text: str) -> bool:
    return "://" in text and not text.startswith("file://")


def url_name(url: str) -> str:
    """What the database calls the URL: short, and without a password."""
    name = web[1].lower() + web[2] if (web := _WEB.match(url)) else url
    if len(name) <= MAX_NAME_LENGTH:
        return name
    return f"{name[: MAX_NAME_LENGTH - 20]}…{hashlib.blake2b(name.encode(), digest_size=8).hexdigest()}"


def with_url(listing: Listing, url: str) -> Listing:
    if not _WEB.match(url):
        return listing._replace(address=None, problem="Its URL does not start with http:// or https://.")
    return listing._replace(address=url_name(url), version="as first downloaded", url=url)
