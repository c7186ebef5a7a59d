"""How quickly each public view and function gives one site's rows, on the simulated million photos.

python -m benchmarks.views HOME

HOME is the folder of benchmarks.million, which is built if need be. Everything is timed as it is, and then
with a withheld area at each site. Rows read are from the plan: they should stay near the site's own number.
"""

import argparse
from pathlib import Path
from statistics import median
from typing import Any

from belvedere.analytics.reference import public_functions, public_views
from belvedere.schema.database import connect
from belvedere.schema.queries import Connection
from benchmarks.cookbook import SITES, milliseconds
from benchmarks.million import reading

ARGUMENTS = {
    "grid": "site, 5",
    "hexagons": "site, 250",
    "season": "site, 'winter'",
    "sun_position": "latitude, longitude, now()",
    "top_viewpoints": "site, hours => '{16,17,18}'",
    "touches_withheld": "location",
    "viewpoints_near": "latitude, longitude",
}
WITHHOLD = """
    INSERT INTO withheld_areas (name, area)
    SELECT name, ST_Multi(ST_Buffer(from_frame(location, 0, 50)::geography, 20)::geometry) FROM sites
"""


def queries(db: Connection) -> dict[str, str]:
    """Each lacks its site's name."""
    views = [view for view in public_views(db).values() if view.columns[0].name == "site"]
    calls = {name: f"{name}({ARGUMENTS[name]})" for name, *_ in public_functions(db)}
    return {view.name: f"SELECT * FROM {view.name} WHERE site = " for view in views} | {
        f"{name}()": f"SELECT f.* FROM sites, {call} f WHERE sites.site = " for name, call in calls.items()
    }


def rows_read(node: dict[str, Any]) -> float:
    """By the scan that reads most, apart from those inside functions."""
    rows = (node["Actual Rows"] + node.get("Rows Removed by Filter", 0)) * node["Actual Loops"]
    return float(max([rows if "Relation Name" in node else 0, *map(rows_read, node.get("Plans", []))]))


def measured(db: Connection, query: str) -> str:
    time = median(milliseconds(db, f"{query}'{site}'") for site in SITES)
    [([plan],)] = db.execute(f"EXPLAIN (ANALYZE, TIMING off, FORMAT json) {query}'{SITES[0]}'")
    return f"{time:8.0f}{rows_read(plan['Plan']):11,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    print(f"{'':22}{'ms':>8}{'rows read':>11}{'ms':>8}{'rows read':>11}  with withheld areas")
    with reading(parser.parse_args().home) as db, connect() as owner:
        for name, query in queries(db).items():
            plain = measured(db, query)
            try:
                owner.execute(f"{WITHHOLD}; ANALYZE withheld_areas")
                print(f"{name:22}{plain}{measured(db, query)}", flush=True)
            finally:
                owner.execute("TRUNCATE withheld_areas")


if __name__ == "__main__":
    main()
