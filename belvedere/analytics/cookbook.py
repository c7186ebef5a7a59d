"""The cookbook's queries, for the docs and the dashboard's SQL page."""

import re
from dataclasses import dataclass
from pathlib import Path

from psycopg.sql import Literal

SITE_VARIABLE = ":'site'"
_RECIPE = re.compile(r"^-- # (.+)\n-- (.+)\n((?s:.+?;))$", re.MULTILINE)


@dataclass(frozen=True)
class Recipe:
    title: str
    about: str
    query: str  # The site is the psql variable :'site'.

    def for_site(self, site: str) -> str:
        """The query, ready to run."""
        return self.query.replace(SITE_VARIABLE, Literal(site).as_string().strip())


def recipes() -> list[Recipe]:
    text = Path(__file__).with_suffix(".sql").read_text(encoding="utf-8")
    return [Recipe(*parts) for parts in _RECIPE.findall(text)]
