"""The demo's photos on disk."""

import shutil
from pathlib import Path

from belvedere.folders import home


def demo_folder() -> Path:
    """A folder beside the database, rendered on first use. It appears whole or not at all."""
    folder = home() / "demo"
    if not folder.is_dir():
        from belvedere.demo.photos import render_photos

        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        render_photos(partial)
        partial.rename(folder)
    return folder
