"""The nightly `belvedere refresh`, as a cron line or a systemd timer."""

import os
import re
import shlex
import sys
from datetime import time
from pathlib import Path

from platformdirs import user_config_path

from belvedere import folders
from belvedere.errors import BelvedereError
from belvedere.whole_file import whole_file

# -P keeps a folder named belvedere in the working directory from being taken for the package.
REFRESH = (sys.executable, "-P", "-m", "belvedere", "refresh")
TIMER = "belvedere-refresh.timer"
# What decides where the database, the caches and the network are. Services' keys are never stored.
CARRIED = re.compile(
    r"BELVEDERE_(?!HOME$|.*KEY$)\w+|PG[A-Z]+|XDG_CACHE_HOME|HF_(HOME|HUB_CACHE|ENDPOINT)"
    r"|SSL_CERT_(FILE|DIR)|(?i:(https?|no)_proxy)"
)


def keys_file() -> Path:
    """Where the user may put more variables for the job, such as a Flickr key."""
    return folders.home() / "keys.env"


def save_settings() -> Path:
    """Write this shell's settings, which may hold a password, to a file that only its owner can read."""
    file = folders.home() / "nightly.env"
    if "\n" in str(file):
        raise BelvedereError("BELVEDERE_HOME has a line break in it, which no scheduler takes. Rename it.")
    file.parent.mkdir(parents=True, exist_ok=True)
    keys_file().touch(mode=0o600)
    keys_file().chmod(0o600)
    # The shell and systemd read double quotes alike.
    escaped = {name: re.sub(r'([\\"$`])', r"\\\1", value) for name, value in sorted(os.environ.items())}
    lines = [f'{name}="{value}"\n' for name, value in escaped.items() if CARRIED.fullmatch(name)]
    _write(file, "".join(lines), mode=0o600)
    return file


def _write(file: Path, text: str, mode: int = 0o666) -> None:
    with whole_file(file) as draft:
        draft.touch(mode)
        draft.write_bytes(os.fsencode(text))


def cron_line(at: time, settings: Path) -> str:
    """Silent when all is well; after a failure it prints the log, which cron mails."""
    home, log, own, keys = (
        shlex.quote(str(path))
        for path in (folders.home(), settings.with_suffix(".log"), settings, keys_file())
    )
    command = f"set -a; . {own}; . {keys}; BELVEDERE_HOME={home} {shlex.join(REFRESH)} >{log} 2>&1"
    return f"{at.minute} {at.hour} * * * {command} || {{ cat {log}; exit 1; }}".replace("%", r"\%")


def unit_folder() -> Path:
    """Where systemd looks for this user's units."""
    return Path("/etc/systemd/system") if os.geteuid() == 0 else user_config_path("systemd") / "user"


def enabling_command(folder: Path) -> str:
    timer = folder.resolve() / TIMER
    systemctl = "systemctl" if os.geteuid() == 0 else "systemctl --user"
    # A user's timers run only while that user is logged in, unless they linger.
    steps = [] if os.geteuid() == 0 else ["loginctl enable-linger"]
    if timer.parent != unit_folder().resolve():
        steps.append(f"{systemctl} link {shlex.join([str(timer.with_suffix('.service')), str(timer)])}")
    return " && ".join([*steps, f"{systemctl} enable --now {TIMER}"])


def write_units(folder: Path, at: time, settings: Path) -> None:
    service = f"""\
[Unit]
Description=Refresh Belvedere's sites
Wants=network-online.target
After=network-online.target

[Service]
Type=oneshot
Environment={_quoted(f"BELVEDERE_HOME={folders.home()}")}
EnvironmentFile={_pattern(settings)}
EnvironmentFile=-{_pattern(keys_file())}
ExecStart={_quoted(REFRESH[0])} {" ".join(REFRESH[1:])}
# If the refresh started the embedded server, others may be using it by now.
KillMode=process
"""
    timer = f"""\
[Unit]
Description=Refresh Belvedere's sites each night

[Timer]
OnCalendar=*-*-* {at:%H:%M}:00
Persistent=true

[Install]
WantedBy=timers.target
"""
    folder.mkdir(parents=True, exist_ok=True)
    _write((folder / TIMER).with_suffix(".service"), service)
    _write(folder / TIMER, timer)


def _quoted(word: str) -> str:
    return '"' + re.sub(r'([\\"])', r"\\\1", word).replace("%", "%%") + '"'


def _pattern(path: Path) -> str:
    """systemd takes an environment file's path for a wildcard pattern."""
    return re.sub(r"([\\*?\[])", r"\\\1", str(path)).replace("%", "%%")
