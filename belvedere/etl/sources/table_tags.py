"""The positions that a table gives its photos."""

from belvedere.errors import BelvedereError
from belvedere.etl.units import parse_degrees, parse_pair
from belvedere.models.facts import Implausible, checked_position


class TagColumns:
    """Parses a table's tags, and notices when they make sense only the other way round."""

    def __init__(self, table: str, pair_heading: str) -> None:
        self.table, self.sound, self.swapped, self.example = table, 0, 0, 0.0
        self.pair_names_its_order = "lat" in pair_heading.lower()

    def parse(
        self, latitude: str | None, longitude: str | None, pair: str | None, *sides: str | None
    ) -> tuple[float, float]:
        """Two cells, or else the pair in one. EXIF keeps the signs apart, as the two `sides`."""
        try:
            if latitude or longitude:
                north, east = parse_degrees(latitude or "", "NS"), parse_degrees(longitude or "", "EW")
            else:
                north, east = self._pair(pair or "")
        except ValueError:
            tag = ", ".join(filter(None, (latitude, longitude, pair)))
            raise Implausible(
                f"The tag {tag[:60]!r} is not a latitude and longitude and was ignored."
            ) from None
        for side in filter(None, sides):
            north = -abs(north) if side[0] in "Ss" else north
            east = -abs(east) if side[0] in "Ww" else east
        if 90 < abs(north) <= 180 and abs(east) <= 90:
            self.swapped, self.example = self.swapped + 1, north
        position = checked_position(north, east)
        self.sound += 1
        return position

    def _pair(self, text: str) -> tuple[float, float]:
        pair = parse_pair(text)
        if text.startswith("[") and not self.pair_names_its_order:  # GeoJSON's lists start with longitude.
            raise BelvedereError(
                f"In {self.table}, {text[:60]} could have the latitude or the longitude first. "
                "Give each a column of its own, named latitude and longitude."
            )
        return pair

    def refuse_if_swapped(self) -> None:
        if self.swapped > self.sound:
            raise BelvedereError(
                f"In {self.table}, latitude and longitude look swapped: {self.example:g} is no latitude. "
                "Swap the two columns' names."
            )
