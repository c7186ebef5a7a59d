"""Loading the views and functions in `sql/`, without harm to what analysts have built on them."""

import hashlib
import re
from pathlib import Path

from psycopg import errors

from belvedere.errors import BelvedereError
from belvedere.schema.failures import first_line
from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)
FOLDER = Path(__file__).with_name("sql")
CREATED_NAME = re.compile(r"^CREATE OR REPLACE (?:VIEW|FUNCTION) ([\w.]+)", re.MULTILINE)


def _scripts() -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("[0-9]*.sql"))]


def digest() -> bytes:
    return hashlib.sha256("".join(_scripts()).encode()).digest()


def reload(db: Connection, old_names: list[str]) -> list[str]:
    """Within a transaction, put today's objects in the place of the old ones, and return their names."""
    dependencies = _drop_unused(db, old_names)
    scripts = _scripts()
    try:
        for script in scripts:
            db.execute(script)
    except (errors.InvalidTableDefinition, errors.InvalidFunctionDefinition) as error:
        if not dependencies:
            raise
        raise BelvedereError(
            f"This release must rebuild a view or function ({first_line(error)}), but yours depend on ours: "
            f"{'; '.join(dependencies)}. Nothing was changed. Drop yours, run this again, then recreate them."
        ) from error
    return sorted(set(CREATED_NAME.findall("\n".join(scripts))))


def _drop_unused(db: Connection, names: list[str]) -> list[str]:
    """Drop, never with CASCADE, all that nothing foreign depends on. Returns who holds on to the rest."""
    waiting = [statement for (statement,) in db.execute(SQL["drop_statements"], {"names": names})]
    while waiting:
        refused = []
        for statement in waiting:
            try:
                with db.transaction():
                    db.execute(statement)
            except errors.DependentObjectsStillExist:
                refused.append(statement)
        if refused == waiting:
            return [name for (name,) in db.execute(SQL["foreign_dependents"], {"names": names})]
        waiting = refused
    return []
