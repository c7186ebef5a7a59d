"""The embedded PostgreSQL server: made on first use, started on demand, reachable only by its owner."""

import fcntl
import hashlib
import os
import re
import shutil
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from psycopg import pq

from belvedere import folders
from belvedere.errors import BelvedereError
from belvedere.schema.binaries import installation
from belvedere.schema.cluster import PATIENCE_S, Launcher
from belvedere.schema.logins import DATABASE, OWNER
from belvedere.schema.unprivileged import server_account

# A socket's path holds about 100 bytes, and libpq reads a comma in it as a list of hosts.
FIT_FOR_SOCKET = re.compile(r"[\w/.@+-]{1,85}", re.ASCII)


class Server:
    """The server of one home."""

    def __init__(self, home: Path | None = None) -> None:
        self.folder = (home or folders.home()) / "embedded-postgis"
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"
        self.port_file = self.folder / "port"
        self.socket_folder = self.data
        if not FIT_FOR_SOCKET.fullmatch(str(self.data)):
            # A link to the data folder. Not under TMPDIR: cron and a terminal must arrive at the same URL.
            digest = hashlib.sha256(bytes(self.folder)).hexdigest()[:16]
            self.socket_folder = Path(f"/tmp/belvedere-{os.geteuid()}-{digest}/data")

    def port(self) -> int | None:
        """The loopback port, if the user asked for one."""
        return int(self.port_file.read_text()) if self.port_file.exists() else None

    def url(self, role: str = OWNER) -> str:
        port = f"&port={self.port() or 5432}"  # It names the socket, so PGPORT must have no say.
        return f"postgresql://{role}@/{DATABASE}?host={quote(str(self.socket_folder))}{port}"

    def start(self) -> None:
        """Return once the server answers, whoever started it."""
        with self._file_errors_explained():
            _make_private(self.folder)
            if self.socket_folder != self.data:
                _make_private(self.socket_folder.parent)
                with suppress(FileExistsError):
                    self.socket_folder.symlink_to(self.data)
            if not self.data.exists():
                installation()  # A slow download must not use up the patience of others who wait.
            for _ in self._waiting("start"):
                if pq.PGconn.ping(os.fsencode(self.url())) == pq.Ping.OK:
                    return
                with self._lock_if_down() as lock:
                    if lock is not None:
                        (self.data / "postmaster.pid").unlink(missing_ok=True)
                        launcher = Launcher(server_account(), self.log, lock)
                        if not self.data.exists():
                            launcher.create(self.data)
                        launcher.launch(self.data, self.port())

    def stop(self) -> bool:
        """Shut the server down, and tell whether it was running."""
        was_running = False
        with self._file_errors_explained():
            if not self.data.exists():
                return False
            for _ in self._waiting("stop"):
                with self._lock_if_down() as lock:
                    if lock is not None:
                        break
                was_running = was_running or self._ask_to_stop()
        if self.socket_folder != self.data:
            shutil.rmtree(self.socket_folder.parent, ignore_errors=True)
        return was_running

    def _ask_to_stop(self) -> bool:
        try:
            os.kill(int((self.data / "postmaster.pid").read_text().partition("\n")[0]), signal.SIGINT)
        except (FileNotFoundError, ValueError, ProcessLookupError):  # It is just starting, or just ending.
            return False
        return True

    def _waiting(self, action: str) -> Iterator[None]:
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            yield
            time.sleep(0.01)
        raise BelvedereError(f"The database did not {action} within {PATIENCE_S} s. See {self.log}.")

    @contextmanager
    def _lock_if_down(self) -> Iterator[int | None]:
        """Every process of the server inherits this lock, so unlike a pid file it is never stale."""
        with (self.folder / "running.lock").open("a") as file:
            lock = None
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                lock = file.fileno()
            yield lock

    @contextmanager
    def _file_errors_explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BelvedereError(
                f"The database in {self.folder} cannot be used: {error}. "
                "BELVEDERE_HOME must be a folder of your own, with free space."
            ) from error


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.geteuid():
        raise PermissionError(f"{folder} belongs to another user")
    if found.st_mode & 0o077:
        folder.chmod(0o700)
