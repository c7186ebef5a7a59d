"""How long `--help` and each command that only reads take, as whole processes. The median of three.

python -m benchmarks.commands HOME SITE
"""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import report

HELP_TARGET_S, READ_TARGET_S = 0.3, 1.0
REPEATS = 3


def readers(site: str) -> list[list[str]]:
    """`locate` loads a network, and has a benchmark of its own."""
    return [
        ["status"],
        *(["viewpoints", site, "--method", method] for method in ("grid", "paper", "meanshift")),
        ["canonical", site],
        ["sql", "SELECT site, count(*) FROM viewpoints GROUP BY site"],
        *(["export", site, f"out.{ending}"] for ending in ("csv", "geojson", "parquet")),
        ["viewnet", "list"],
        ["withheld", "list"],
        ["db", "url"],
    ]


def belvedere(arguments: list[str], folder: str) -> None:
    command = [sys.executable, "-m", "belvedere", *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)


def main(home: str, site: str) -> None:
    os.environ |= {"BELVEDERE_HOME": str(Path(home).resolve()), "BELVEDERE_DATABASE_URL": ""}
    groups = {HELP_TARGET_S: [["--help"], ["run", "--help"]], READ_TARGET_S: readers(site)}
    misses = []
    with TemporaryDirectory() as folder:
        belvedere(["canonical", site], folder)  # Starts the server.
        for target, commands in groups.items():
            for arguments in commands:
                label = " ".join(arguments)
                if report(label, partial(belvedere, arguments, folder), REPEATS)[1] > target:
                    misses.append(f"Over {target:g} s: {label}")
    sys.exit("\n".join(misses) or None)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
