"""Where Belvedere keeps files on this machine."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def home() -> Path:
    """The folder of the embedded database."""
    return Path(os.environ.get("BELVEDERE_HOME") or user_data_path("belvedere")).expanduser().resolve()


def cache() -> Path:
    """The folder for what can be fetched or computed again, shared by every home."""
    return user_cache_path("belvedere", ensure_exists=True)
