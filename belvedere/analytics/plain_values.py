"""The database's values as the plain ones that JSON and text can hold."""

import json
import math
import re
import struct
from datetime import date, time, timedelta
from decimal import Decimal

# How PostGIS sends a WGS 84 point.
POINT = re.compile("0101000020E6100000([0-9A-F]{32})")


def as_plain(value: object) -> object:
    """Times become ISO 8601, durations seconds, points well-known text, bytes hexadecimal, and NaN null."""
    match value:
        case str() if point := POINT.fullmatch(value):
            return "POINT({:.7f} {:.7f})".format(*struct.unpack("<dd", bytes.fromhex(point[1])))
        case None | str() | int():
            return value
        case float():
            return float(value) if math.isfinite(value) else None
        case Decimal():
            is_whole = value.is_finite() and value.as_tuple().exponent == 0
            return int(value) if is_whole else as_plain(float(value))
        case date() | time():
            return value.isoformat()
        case timedelta():
            return value.total_seconds()
        case bytes() | memoryview():
            return f"\\x{value.hex()}"
        case list() | tuple():
            return [as_plain(item) for item in value]
        case dict():
            return {key: as_plain(item) for key, item in value.items()}
    return as_plain(value.tolist()) if hasattr(value, "tolist") else str(value)


def as_text(value: object) -> str:
    plain = as_plain(value)
    if plain is None:
        return ""
    return json.dumps(plain, ensure_ascii=False) if isinstance(plain, bool | list | dict) else str(plain)
