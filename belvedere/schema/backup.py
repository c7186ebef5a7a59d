"""Backups: a zip file of each table's rows, as COPY sends them.

Unlike pg_dump's files, one restores into an older PostgreSQL, under any owner, with PostGIS in any schema.
"""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import psycopg
from psycopg import sql

from belvedere.errors import BelvedereError
from belvedere.schema import upgrade
from belvedere.schema.failures import first_line
from belvedere.schema.queries import Connection, queries_beside
from belvedere.whole_file import whole_file

SQL = queries_beside(__file__)
MANIFEST = "belvedere.json"
BLOCK_BYTES = 1 << 20


def back_up(db: Connection, file: Path, replace: bool = False) -> int:
    """Write one moment's rows to a file that only its owner can read, and return their number."""
    if file.exists() and not (replace and file.is_file()):
        raise BelvedereError(
            f"{file} exists already. Name a new file, or pass --replace to overwrite a file."
        )
    with whole_file(file) as draft:
        draft.touch(mode=0o600)
        return _write(db, draft)


def _write(db: Connection, file: Path) -> int:
    count = 0
    with zipfile.ZipFile(file, "w", compresslevel=1) as archive, db.transaction(), db.cursor() as cursor:
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        tables = _tables(db)
        for table in tables:
            # Deflating pictures is slow, and saves little.
            archive.compression = zipfile.ZIP_STORED if table.has_blobs else zipfile.ZIP_DEFLATED
            with (
                archive.open(table.name, "w", force_zip64=True) as member,
                cursor.copy(_copy(table.name, table.columns, "TO STDOUT")) as rows,
            ):
                block = bytearray()
                for row in rows:
                    block += row
                    if len(block) >= BLOCK_BYTES:
                        member.write(block)
                        block.clear()
                member.write(block)
            count += cursor.rowcount
        manifest = {
            "release": upgrade.release(),
            "revision": upgrade.revisions()[-1],
            "columns": {table.name: table.columns for table in tables},
            "next_ids": _next_ids(db),
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return count


def restore(db: Connection, file: Path, replace: bool = False) -> int:
    """Make the database hold the backup's rows, all of them or none, and return their number."""
    try:
        with zipfile.ZipFile(file) as archive, db.transaction():
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["revision"] != upgrade.revisions()[-1]:
                raise BelvedereError(
                    f"{file} was written by Belvedere {manifest['release']}, whose tables differ from this "
                    "release's. Restore it with that release."
                )
            return _load(db, archive, manifest, replace)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, json.JSONDecodeError) as error:
        raise BelvedereError(
            f"{file} is damaged, or was not written by `belvedere db backup`. Nothing was changed."
        ) from error
    except OSError as error:
        raise BelvedereError(f"{file} cannot be read: {error.strerror}. Nothing was changed.") from error
    except psycopg.DatabaseError as error:
        raise BelvedereError(f"{file} was not restored: {first_line(error)}. Nothing was changed.") from error


def _load(db: Connection, archive: zipfile.ZipFile, manifest: dict[str, Any], replace: bool) -> int:
    names = [table.name for table in _tables(db)]
    every_table = sql.SQL(", ").join(map(sql.Identifier, names))
    db.execute(sql.SQL("LOCK {} IN EXCLUSIVE MODE").format(every_table))
    any_row = sql.SQL("SELECT 1 FROM {} LIMIT 1")
    if not replace and any(db.execute(any_row.format(sql.Identifier(name))).rowcount for name in names):
        raise BelvedereError("The database holds data already. Pass --replace to lose it for the backup's.")
    if db.execute(SQL["others_at_work"]).fetchall():
        raise BelvedereError("A refresh is running. Restore when it has finished.")
    db.execute(sql.SQL("TRUNCATE {}").format(every_table))
    # Checking a key once over a whole table is faster than checking it for each row.
    keys = db.execute(SQL["foreign_keys"]).fetchall()
    for key in keys:
        db.execute(key.dropping)
    count = 0
    with db.cursor() as cursor:
        for name in names:
            statement = _copy(name, manifest["columns"][name], "FROM STDIN")
            with archive.open(name) as member, cursor.copy(statement) as rows:
                while block := member.read(BLOCK_BYTES):
                    rows.write(block)
            count += cursor.rowcount
    db.execute(sql.SQL("ANALYZE {}").format(every_table))
    for key in keys:
        db.execute(key.adding)
    for sequence in _next_ids(db):
        restart = sql.SQL("ALTER SEQUENCE {} RESTART {}")
        db.execute(restart.format(sql.Identifier(sequence), manifest["next_ids"][sequence]))
    return count


def _tables(db: Connection) -> list[Any]:
    return db.execute(SQL["tables"], {"bookkeeping": list(upgrade.BOOKKEEPING)}).fetchall()


def _next_ids(db: Connection) -> dict[str, int]:
    """Kept so that an id which was once in use never comes to mean something else."""
    next_id = sql.SQL("SELECT last_value + is_called::integer FROM {}")
    names = [name for (name,) in db.execute(SQL["sequences"])]
    return {name: db.execute(next_id.format(sql.Identifier(name))).fetchall()[0][0] for name in names}


def _copy(table: str, columns: list[str], direction: str) -> sql.Composed:
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    return sql.SQL("COPY {} ({}) {} (FORMAT binary)").format(sql.Identifier(table), names, sql.SQL(direction))
