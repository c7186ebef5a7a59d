import json
import re
import shutil
import stat
import subprocess
import sys
from datetime import time

import pytest

from belvedere.etl import schedule

URL = "postgresql://ada:hunter2%24$`'\"\\@localhost/gis"


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / "Zoë's 100% $HOME [1]"
    monkeypatch.setenv("BELVEDERE_HOME", str(home))
    monkeypatch.setenv("BELVEDERE_DATABASE_URL", URL)
    monkeypatch.setenv("FLICKR_API_KEY", "flickr-secret")
    monkeypatch.setenv("BELVEDERE_FLICKR_KEY", "flickr-secret")
    return home


def run_as_cron(line):
    """Cron ends a command at a bare percent sign, and gives it next to no environment."""
    command = re.split(r"(?<!\\)%", line.split(maxsplit=5)[5])[0].replace(r"\%", "%")
    return subprocess.run(["/bin/sh", "-c", command], env={}, cwd="/", capture_output=True, text=True)


def test_the_cron_line_hands_on_the_settings_and_speaks_only_of_failure(home, monkeypatch):
    script = "import json, os; print(json.dumps(dict(os.environ))); exit(int(os.environ.get('FAIL', 0)))"
    monkeypatch.setattr(schedule, "REFRESH", (sys.executable, "-c", script))
    line = schedule.cron_line(time(3), schedule.save_settings())
    quiet = run_as_cron(line)
    assert (quiet.returncode, quiet.stdout, quiet.stderr) == (0, "", "")
    schedule.keys_file().write_text("FAIL=1\n")
    failed = run_as_cron(line)
    seen = json.loads(failed.stdout)
    assert (failed.returncode, seen["BELVEDERE_HOME"], seen["BELVEDERE_DATABASE_URL"]) == (1, str(home), URL)


def test_a_password_is_kept_private_and_a_flickr_key_is_not_kept(home, tmp_path):
    settings = schedule.save_settings()
    schedule.write_units(tmp_path / "units", time(3), settings)
    texts = {path: path.read_text() for path in tmp_path.rglob("*") if path.is_file()}
    assert [path for path, text in texts.items() if "hunter2" in text] == [settings]
    assert stat.S_IMODE(settings.stat().st_mode) == 0o600
    assert "hunter2" not in schedule.cron_line(time(3), settings)
    assert "flickr-secret" not in "".join(texts.values())


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units(home, tmp_path):
    schedule.write_units(tmp_path / "units", time(23, 5), schedule.save_settings())
    units = sorted((tmp_path / "units").iterdir())
    result = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert result.returncode == 0
    assert "belvedere-refresh" not in result.stderr
    assert "OnCalendar=*-*-* 23:05:00" in units[1].read_text()
