"""Writes the cookbook and the reference in sql.md, from cookbook.sql and the database's comments.

python -m docs.write_sql_page
"""

import re
from collections.abc import Iterator
from pathlib import Path

from belvedere.analytics.cookbook import recipes
from belvedere.analytics.reference import public_functions, public_views
from belvedere.schema.database import connect
from belvedere.schema.queries import Connection

PAGE = Path(__file__).with_name("sql.md")
MARKER = "<!-- The rest is written by: python -m docs.write_sql_page -->\n"
SHORT_NAMES = {
    "double precision": "float8",
    "timestamp with time zone": "timestamptz",
    "timestamp without time zone": "timestamp",
}


def page(db: Connection) -> str:
    introduction = PAGE.read_text(encoding="utf-8").partition(MARKER)[0]
    generated = re.sub(r"(?<=DEFAULT NULL)::[\w ]+(\[\])?", "", "\n\n".join(_blocks(db)))
    for name, short in SHORT_NAMES.items():
        generated = generated.replace(name, short)
    return f"{introduction}{MARKER}\n{generated}\n"


def _blocks(db: Connection) -> Iterator[str]:
    yield "## Cookbook"
    for recipe in recipes():
        yield from (f"### {recipe.title}", recipe.about, f"```sql\n{recipe.query}\n```")
    yield "## Views"
    views = public_views(db)
    yield " · ".join(f"[{name}](#{name})" for name in views)
    for view in views.values():
        rows = (f"| `{c.name}` | {c.type} | {c.comment or ''} |" for c in view.columns)
        yield from (f"### {view.name}", view.comment or "")
        yield "\n".join(["| Column | Type | Meaning |", "|---|---|---|", *rows])
    yield "## Functions"
    for name, arguments, result, comment in public_functions(db):
        about, _, example = (comment or "").partition(" Example: ")
        yield from (f"### {name}()", about, f"- Takes `{arguments}`\n- Returns `{result}`")
        if example:
            yield f"```sql\n{example}\n```"


if __name__ == "__main__":
    with connect() as connection:
        PAGE.write_text(page(connection), encoding="utf-8")
