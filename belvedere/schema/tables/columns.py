"""What the table definitions share."""

from typing import Any

from geoalchemy2 import Geometry
from sqlalchemy import BigInteger, Column, ForeignKey, Identity, MetaData

metadata = MetaData(schema="belvedere_private")


def identity(name: str) -> Column[Any]:
    return Column(name, BigInteger, Identity(), primary_key=True)


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def part_of(target: str, name: str | None = None, **options: Any) -> Column[Any]:
    """A reference to `table.column`; the row is deleted with the row that it refers to."""
    reference = ForeignKey(target, ondelete="CASCADE")
    return Column(name or target.partition(".")[2], BigInteger, reference, **{"nullable": False, **options})


def point(name: str, indexed: bool = False) -> Column[Any]:
    """A WGS 84 longitude and latitude."""
    return Column(name, Geometry("POINT", srid=4326, spatial_index=indexed))
