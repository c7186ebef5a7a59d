"""Templates. They escape every value, so a name or a title from a photo stays text."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined

from belvedere.analytics import directions
from belvedere.analytics.gallery import Photo
from belvedere.dashboard import words

STATIC = Path(__file__).with_name("static")

_templates = Environment(
    loader=PackageLoader("belvedere.dashboard"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
)


def link(page: str, **query: object) -> str:
    """Relative, so that it holds behind a proxy."""
    return f"{page}?{urlencode({name: value for name, value in query.items() if value is not None})}"


def picture_url(photo: Photo, large: bool) -> str:
    return f"pictures/{'large' if large else 'small'}/{photo.content_hash}.jpg"


_templates.globals |= {"link": link, "words": words, "directions": directions}


def render(template: str, source: Callable[[Photo, bool], str] = picture_url, **values: Any) -> str:
    """`source` gives each picture's address."""
    return _templates.get_template(f"{template}.html").render(source=source, **values)


@cache
def stylesheet(*names: str) -> str:
    return "".join((STATIC / f"{name}.css").read_text(encoding="utf-8") for name in names)
