"""The embedded server's data folder: making it, and launching PostgreSQL in it."""

import os
import shutil
import socket
import subprocess
from dataclasses import dataclass
from pathlib import Path

from belvedere.errors import BelvedereError
from belvedere.schema.binaries import installation
from belvedere.schema.logins import DATABASE, OWNER, READER, reader_statements
from belvedere.schema.unprivileged import Account

# The socket is guarded by its folder. Only the reader may come through the loopback port, if one is open.
ACCESS_RULES = f"local all all trust\nhost {DATABASE} {READER} 127.0.0.1/32 scram-sha-256\n"
# The built-in locale sorts the same whatever becomes of the system's C library.
LOCALE = ("--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8")
# Long enough to replay a full write-ahead log after a crash.
PATIENCE_S = 120
MIN_FREE_BYTES = 64_000_000  # About what a new data folder takes.


@dataclass(frozen=True)
class Launcher:
    account: Account
    log: Path
    lock: int  # A file descriptor for every process to inherit.

    def create(self, data: Path) -> None:
        """Make the data folder, which appears whole or not at all."""
        draft = data.with_name("draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        self.account.take(draft)
        self._run(draft, "initdb", f"--username={OWNER}", "--auth=reject", "--no-sync", *LOCALE)
        statements = [
            f"ALTER DATABASE postgres RENAME TO {DATABASE};",
            f"REVOKE ALL ON DATABASE {DATABASE}, template1 FROM PUBLIC;",
            *reader_statements(DATABASE, "public"),
        ]
        single_user = ("--single", "-F", "-c", "exit_on_error=on", "template1")
        self._run(draft, "postgres", *single_user, script="\n".join(statements) + "\n")
        self._run(draft, "initdb", "--sync-only")
        draft.rename(data)

    def launch(self, data: Path, port: int | None) -> None:
        """Start the server, which must be down."""
        for stale in data.glob(".s.PGSQL.*"):
            stale.unlink(missing_ok=True)
        settings = Path(__file__).with_name("server.conf").read_text()
        if port:
            settings += f"\nport = {port}\n"
            if is_free(port):  # Another program on the port must not stop the nightly job.
                settings += "listen_addresses = '127.0.0.1'\n"
        for name, text in {"postgresql.conf": settings, "pg_hba.conf": ACCESS_RULES}.items():
            if (data / name).read_text() != text:
                (data / name).write_text(text)
        self.account.take(data)
        self._run(data, "pg_ctl", "start", "--silent", f"--timeout={PATIENCE_S}")

    def _run(self, data: Path, program: str, *arguments: str, script: str = "") -> None:
        command = [*self.account.launcher, str(installation() / "bin" / program), *arguments]
        with self.log.open("a") as log:
            start = log.tell()
            finished = subprocess.run(
                command,
                input=script.encode(),
                stdout=log,
                stderr=log,
                cwd="/",
                env={"PGDATA": str(data), "PATH": os.environ.get("PATH", os.defpath)},
                pass_fds=[self.lock],
            )
        if finished.returncode:
            if shutil.disk_usage(self.log.parent).free < MIN_FREE_BYTES:  # Then even the log may be empty.
                raise BelvedereError(
                    f"The database cannot start, for the disk of {self.log.parent} is full. "
                    "Free some space elsewhere on it and run the command again; finished work is kept."
                )
            lines = self.log.read_bytes()[start:].decode(errors="replace").splitlines()
            causes = [line for line in lines if any(word in line for word in ("FATAL:", "PANIC:", "error:"))]
            cause = " ".join(causes[0].rpartition("] ")[2].split()) if causes else f"{program} failed"
            raise BelvedereError(f"The database did not start ({cause}). See {self.log}.")


def is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True
