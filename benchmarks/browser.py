"""A running dashboard and a headless Chromium, for the benchmark and the tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
from playwright.sync_api import Browser, sync_playwright

# Otherwise Chromium calls Google as it starts.
OFFLINE = ["disable-background-networking", "disable-component-update", "disable-sync", "disable-quic"]


@dataclass(frozen=True)
class Dashboard:
    url: str
    log: Path


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = [f"--{flag}" for flag in (*OFFLINE, "disable-gpu", "no-first-run")]
        with playwright.chromium.launch(executable_path=chromium_path(), args=flags) as browser:
            yield browser


@contextmanager
def dashboard(
    log: Path, env: Mapping[str, str], host: str | None = None, module: str = "belvedere"
) -> Iterator[Dashboard]:
    """`belvedere dashboard` on a free port, without a basemap."""
    with socket.create_server((host or "127.0.0.1", 0)) as probe:
        address, port = probe.getsockname()
    command = [sys.executable, "-m", module, "dashboard", f"--port={port}", "--basemap=off"]
    command += [f"--host={host}"] if host else []
    url, root = f"http://{address}:{port}", Path(__file__).parents[1]
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, cwd=root, env={**os.environ, **env}, stdout=output, stderr=output
        ) as server,
    ):
        try:
            while not _answers(url):
                if server.poll() is not None:
                    raise RuntimeError(log.read_text())
                time.sleep(0.1)
            yield Dashboard(url, log)
        finally:
            server.terminate()


def _answers(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/_stcore/health", trust_env=False).is_success
    return False
