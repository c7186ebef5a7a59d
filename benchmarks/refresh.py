"""What a night costs: a refresh with nothing new, and one with ten new photos, against the first run.

python -m benchmarks.refresh [SET...]
"""

import random
import shutil
import sys

from belvedere.schema.database import connect
from benchmarks.measure import DATA, empty_home, measure

NEW_PHOTOS = 10


def posed() -> int:
    with connect() as db:
        return db.execute("SELECT FROM poses").rowcount


def main() -> None:
    print("| Set | First run | Nothing new | Ten new photos | Share of the first run | Posed before, after |")
    print("|---|---|---|---|---|---|")
    for name in sys.argv[1:] or ("porto-city-hall", "oxford"):
        new = random.Random(0).sample(sorted(file.name for file in (DATA / name).iterdir()), NEW_PHOTOS)
        with empty_home() as home:
            folder = shutil.copytree(DATA / name, home / name, ignore=shutil.ignore_patterns(*new))
            folder.chmod(0o700)
            first, idle = measure("belvedere", "run", folder).seconds, measure("belvedere", "refresh").seconds
            before = posed()
            for file in new:
                shutil.copy(DATA / name / file, folder)
            night = measure("belvedere", "refresh").seconds
            times = f"{first:.1f} s | {idle:.2f} s | {night:.1f} s | {night / first:.0%}"
            print(f"| {name} | {times} | {before}, {posed()} |", flush=True)


if __name__ == "__main__":
    main()
