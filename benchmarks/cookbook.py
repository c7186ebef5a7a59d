"""How quickly the cookbook's queries answer the read-only login, on the simulated million photos.

python -m benchmarks.cookbook HOME

HOME is the folder of benchmarks.million, which is built if need be.
"""

import argparse
import sys
from pathlib import Path
from statistics import median

from belvedere.analytics.cookbook import SITE_VARIABLE, recipes
from belvedere.schema.queries import Connection
from benchmarks.million import reading
from benchmarks.timing import timed

MAX_MS_ONE_SITE = 50
MAX_MS_ALL_SITES = 1000
SITES = [f"simulated-{number:03}" for number in (10, 30, 50, 70, 90)]
REPEATS = 3


def milliseconds(db: Connection, query: str) -> float:
    """Planning and fetching included."""
    return 1000 * timed(lambda: db.execute(query, prepare=False).fetchall())[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    missed = []
    with reading(parser.parse_args().home) as db:
        print(f"{'Median milliseconds':45}{'one site':>10}{'all sites':>11}")
        for recipe in recipes():
            one = median(milliseconds(db, recipe.for_site(site)) for site in SITES)
            if not db.execute(recipe.for_site(SITES[0])).rowcount:
                sys.exit(f"No rows, so nothing to time: {recipe.title}")
            everywhere = recipe.query.replace(f"site = {SITE_VARIABLE}", "true")
            every = median(milliseconds(db, everywhere) for _ in range(REPEATS))
            print(f"{recipe.title:45}{one:10.0f}{every:11.0f}", flush=True)
            if one > MAX_MS_ONE_SITE or every > MAX_MS_ALL_SITES:
                missed.append(recipe.title)
    if missed:
        sys.exit(
            f"Over {MAX_MS_ONE_SITE} ms for one site or {MAX_MS_ALL_SITES} ms for all: {' '.join(missed)}"
        )


if __name__ == "__main__":
    main()
