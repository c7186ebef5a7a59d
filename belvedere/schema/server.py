"""The embedded PostgreSQL server: made on first use, started on demand, reachable only by its owner."""

import fcntl
import hashlib
import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from psycopg import pq

from belvedere import folders
from belvedere.errors import BelvedereError
from belvedere.schema.binaries import installation
from belvedere.schema.unprivileged import Account, server_account

OWNER = "belvedere_owner"
READER = "belvedere_reader"
DATABASE = "belvedere"

# Long enough to replay a full write-ahead log after a crash.
PATIENCE_S = 120
# A socket's path holds about 100 bytes, and libpq reads a comma in it as a list of hosts.
FIT_FOR_SOCKET = re.compile(r"[\w/.@+-]{1,75}", re.ASCII)

# The socket is guarded by its folder. Only the reader may come through the loopback port, if one is open.
ACCESS_RULES = f"local all all trust\nhost {DATABASE} {READER} 127.0.0.1/32 scram-sha-256\n"


class Server:
    """The server of one home."""

    def __init__(self, home: Path | None = None) -> None:
        self.folder = (home or folders.home()) / "postgres"
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"
        self.port_file = self.folder / "port"
        digest = hashlib.sha256(bytes(self.folder)).hexdigest()[:16]
        # Not TMPDIR: cron and a terminal must arrive at the same place.
        spare = Path(f"/tmp/belvedere-{os.geteuid()}-{digest}")
        self.sockets = (self.folder if FIT_FOR_SOCKET.fullmatch(str(self.folder)) else spare) / "run"

    def open_port(self) -> int | None:
        """The loopback port that the user asked for."""
        return int(self.port_file.read_text()) if self.port_file.exists() else None

    def url(self, role: str = OWNER, database: str = DATABASE) -> str:
        port = self.open_port() or 5432
        return f"postgresql://{role}@/{database}?host={quote(str(self.sockets))}&port={port}"

    def start(self) -> None:
        """Return once the server answers, whoever started it."""
        try:
            _make_private(self.folder)
            _make_private(self.sockets.parent)
            for _ in self._waiting("start"):
                if pq.PGconn.ping(self.url().encode()) == pq.Ping.OK:
                    return
                with self._lock_if_down() as lock:
                    if lock:
                        self._launch(lock)
        except OSError as error:
            raise BelvedereError(
                f"The database in {self.folder} cannot start: {error}. "
                "Point BELVEDERE_HOME at a folder of your own with free space."
            ) from error

    def stop(self) -> bool:
        """Shut the server down, and tell whether it was running."""
        if not self.data.exists():
            return False
        was_running = False
        for _ in self._waiting("stop"):
            with self._lock_if_down() as lock, suppress(FileNotFoundError, ProcessLookupError, IndexError):
                if lock:
                    break
                if not was_running:
                    os.kill(int((self.data / "postmaster.pid").read_text().split()[0]), signal.SIGINT)
                    was_running = True
        if self.sockets.parent != self.folder:
            shutil.rmtree(self.sockets.parent, ignore_errors=True)
        return was_running

    def _waiting(self, action: str) -> Iterator[None]:
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            yield
            time.sleep(0.01)
        raise BelvedereError(f"The database did not {action} within {PATIENCE_S} s. See {self.log}.")

    @contextmanager
    def _lock_if_down(self) -> Iterator[IO[str] | None]:
        """Every process of the server inherits this lock, so unlike a pid file it is never stale."""
        with (self.folder / "running.lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                yield None
            else:
                yield lock

    def _launch(self, lock: IO[str]) -> None:
        account = server_account()
        if not self.data.exists():
            self._create(account, lock)
        (self.data / "postmaster.pid").unlink(missing_ok=True)
        shutil.rmtree(self.sockets, ignore_errors=True)
        self.sockets.mkdir(mode=0o700)
        settings = Path(__file__).with_suffix(".conf").read_text()
        settings += f"\nunix_socket_directories = '{self.sockets}'\n"
        if port := self.open_port():
            settings += f"listen_addresses = '127.0.0.1'\nport = {port}\n"
        (self.data / "postgresql.conf").write_text(settings)
        (self.data / "pg_hba.conf").write_text(ACCESS_RULES)
        account.take(self.data)
        account.take(self.sockets)
        self._run(account, lock, self.data, "pg_ctl", "start", "--silent", f"--timeout={PATIENCE_S}")

    def _create(self, account: Account, lock: IO[str]) -> None:
        draft = self.folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        account.take(draft)
        locale = ("--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8")
        self._run(account, lock, draft, "initdb", f"--username={OWNER}", "--auth=reject", "--no-sync", *locale)
        single = ("postgres", "--single", "-F", "-c", "exit_on_error=on", "postgres")
        self._run(account, lock, draft, *single, script=f"CREATE DATABASE {DATABASE}\nCREATE ROLE {READER} LOGIN\n")
        draft.rename(self.data)

    def _run(self, account: Account, lock: IO[str], data: Path, program: str, *arguments: str, script: str = "") -> None:
        command = [*account.launcher, str(installation() / "bin" / program), *arguments]
        with self.log.open("a") as log:
            finished = subprocess.run(
                command,
                input=script.encode(),
                stdout=log,
                stderr=log,
                cwd="/",
                env={"PGDATA": str(data), "PATH": os.environ.get("PATH", os.defpath)},
                pass_fds=[lock.fileno()],
            )
        if finished.returncode:
            raise BelvedereError(f"The database did not start. See {self.log}.")


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.lstat().st_uid != os.geteuid():
        raise PermissionError(f"{folder} belongs to another user")
