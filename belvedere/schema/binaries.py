"""The PostgreSQL and PostGIS programs, fetched from conda-forge once a machine."""

import shutil
import sys
import time
from pathlib import Path

from belvedere import folders
from belvedere.errors import BelvedereError

# The major version is pinned because a data folder works with no other.
PACKAGES = ("postgresql 18.*", "postgis 3.6.*")
CHANNEL = "conda-forge"


def installation() -> Path:
    """The folder that holds the programs, which are fetched unless they are all there."""
    prefix = folders.cache() / "postgresql-18"
    # Programs have their folder's path built in, so a finished download cannot be renamed into place.
    complete = prefix / "complete"
    if not complete.exists():
        from filelock import FileLock

        with FileLock(prefix.with_suffix(".lock")):
            if not complete.exists():
                shutil.rmtree(prefix, ignore_errors=True)
                _fetch(prefix)
                complete.touch()
    return prefix


def _fetch(prefix: Path) -> None:
    import asyncio

    import rattler

    downloads = prefix / "downloads"

    async def fetch() -> None:
        records = await rattler.solve(
            [CHANNEL],
            PACKAGES,
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)

    print("Fetching PostgreSQL and PostGIS (about 90 MB, once a machine)...", file=sys.stderr)
    try:
        asyncio.run(fetch())
    except Exception as error:  # Rattler's errors share no narrower base.
        time.sleep(0.2)  # Rattler's thread is still leaving Python, and aborts a process that exits first.
        cause = str(error).strip().partition("\n")[0]
        raise BelvedereError(
            f"PostgreSQL could not be fetched from {CHANNEL}: {cause}. Check the network and the free space "
            f"in {prefix.parent}, or set BELVEDERE_DATABASE_URL to a PostGIS database of your own."
        ) from error
    shutil.rmtree(downloads)
