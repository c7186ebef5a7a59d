import os
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.analytics.plaza import Plaza


@pytest.mark.parametrize(
    "arguments",
    [
        ["viewpoints", "tower"],
        ["canonical", "tower"],
        ["db", "url"],
        ["sql", "SELECT generate_series(1, 100000)", "--format", "csv"],
    ],
)
def test_a_closed_pipe_is_no_error(db, arguments):
    plaza = Plaza(db)
    plaza.crowd(plaza.model(), 0, -40, "abcd")
    plaza.crowd(plaza.model((500, 0)), 500, -40, "ab")  # A second subject, for a message after the answer.
    plaza.publish()
    read_end, write_end = os.pipe()
    os.close(read_end)
    with os.fdopen(write_end, "wb") as pipe:
        result = subprocess.run([sys.executable, "-m", "belvedere", *arguments], stdout=pipe, stderr=pipe)
    assert result.returncode == 0


def test_help_loads_nothing_heavy(cli):
    result = cli("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"numpy", "psycopg", "sqlalchemy", "streamlit", "torch", "duckdb"})


def test_answers_are_utf8_in_any_locale(db, cli):
    result = cli("sql", "SELECT chr(235) AS e", "--format", "csv", env={"PYTHONIOENCODING": "ascii"})
    assert result.stdout.split() == ["e", "ë"]


def test_the_release_is_told_without_a_command(cli):
    result = cli("--version")
    assert (result.returncode, result.stdout) == (0, f"belvedere {version('belvedere')}\n")


def test_being_told_to_stop_prints_no_crash_report_whichever_thread_loaded_pycolmap():
    script = """
import signal
from concurrent.futures import ThreadPoolExecutor
ThreadPoolExecutor().submit(__import__, "belvedere.models.sfm").result()
signal.raise_signal(signal.SIGTERM)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (-signal.SIGTERM, "")
