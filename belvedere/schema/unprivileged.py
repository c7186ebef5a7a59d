"""Running PostgreSQL's programs, which refuse to run as root, in folders that only root may enter."""

import os
import pwd
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from belvedere.errors import BelvedereError


@dataclass(frozen=True)
class Account:
    """Who the server runs as."""

    launcher: tuple[str, ...]  # Goes in front of a command.
    uid: int  # Who must own the server's files.

    def take(self, folder: Path) -> None:
        """Make a folder of ours this account's. The top goes last, so that a hand-over can resume."""
        if folder.stat().st_uid != self.uid:
            for path in [*folder.rglob("*"), folder]:
                os.lchown(path, self.uid, -1)


def server_account() -> Account:
    if os.geteuid() != 0:
        return Account((), os.geteuid())
    for account in accounts_for_root():
        if shutil.which(account.launcher[0]):
            trial = subprocess.run([*account.launcher, "true"], capture_output=True)
            if trial.returncode == 0:
                return account
    raise BelvedereError(
        "PostgreSQL does not run as root, and this system lets neither unshare nor setpriv stand in. "
        "Run Belvedere as an ordinary user, or set BELVEDERE_DATABASE_URL to a PostGIS database of your own."
    )


def accounts_for_root() -> list[Account]:
    """In order of preference. Default Docker containers allow only the last."""
    nobody = pwd.getpwnam("nobody")
    renamed = ("unshare", "--user", f"--map-user={nobody.pw_uid}", f"--map-group={nobody.pw_gid}")
    # Without the secure bit, access(2) ignores the capability that lets the server through root's folders.
    switched = (
        *("setpriv", f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}", "--clear-groups"),
        "--securebits=+no_setuid_fixup",
    )
    return [
        Account(renamed, 0),
        *(
            Account((*switched, f"--inh-caps=+{capability}", f"--ambient-caps=+{capability}"), nobody.pw_uid)
            for capability in ("dac_read_search", "dac_override")
        ),
    ]
