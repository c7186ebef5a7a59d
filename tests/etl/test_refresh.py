"""A refresh from end to end, on simulated photos whose poses are known."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image

from belvedere.demo.photos import plan
from belvedere.schema.database import connect
from belvedere.schema.server import Server
from tests.results import published

TRUTH = {photo.file_name: photo for photo in plan()}


@pytest.fixture(scope="module")
def corner(demo_site):
    """Twelve photos from about one direction, which all overlap."""
    sharp = [p for p in TRUTH.values() if p.shows_landmark and not p.blur_px and p.tag_kind == "gps"]
    return [demo_site.folder / p.file_name for p in sorted(sharp, key=lambda p: p.east_m)[8:20]]


def fill(folder, files):
    folder.mkdir(exist_ok=True)
    for file in files:
        shutil.copy2(file, folder)
    return folder


def last_stages(db):
    return db.execute("SELECT stages FROM belvedere.runs ORDER BY run_id DESC").fetchone().stages


def start_refresh(*options):
    command = [sys.executable, "-m", "belvedere", "refresh", *options]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)


def mappers(refresh):
    return [p for p in psutil.Process(refresh.pid).children() if "spawn_main" in " ".join(p.cmdline())]


def wait_until(condition, process):
    while not (found := condition()):
        assert process.poll() is None, process.communicate()[1]
        time.sleep(0.005)
    return found


def test_the_demo_is_posed_where_it_was_rendered(demo_db, demo_site):
    rows = demo_db.execute(
        "SELECT source_ref, ST_Y(location) AS latitude, ST_X(location) AS longitude, heading_deg, focal_35mm "
        "FROM belvedere.poses JOIN belvedere.photos USING (site, photo_id)"
    ).fetchall()
    pairs = [(row, TRUTH[Path(row.source_ref).name]) for row in rows]
    metres = [
        np.hypot((r.latitude - t.latitude) * 111e3, (r.longitude - t.longitude) * 81e3) for r, t in pairs
    ]
    degrees = [abs((r.heading_deg - t.heading_deg + 180) % 360 - 180) for r, t in pairs]
    assert all(truth.shows_landmark for _, truth in pairs)
    assert len(pairs) >= 0.9 * sum(photo.shows_landmark for photo in TRUTH.values())
    assert np.median(metres) < 2.5 and max(metres) < 10
    assert np.median(degrees) < 2 and max(degrees) < 5
    assert np.median([abs(r.focal_35mm / t.focal_35mm - 1) for r, t in pairs]) < 0.03
    assert demo_db.execute("SELECT DISTINCT left(licence, 3) FROM belvedere.photos").fetchall() == [("CC0",)]
    assert "simulated" in demo_site.stderr and "placed in 3D" in demo_site.stderr


def test_a_second_run_does_no_image_work_imports_no_torch_and_changes_nothing(demo_db, demo_site, cli):
    before = published(demo_db)
    again = cli("demo", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert again.stdout == demo_site.stdout != ""
    assert " psycopg\n" in again.stderr and " torch\n" not in again.stderr
    assert list(last_stages(demo_db)) == ["load"]
    assert published(demo_db) == before


def test_new_photos_join_the_model_and_withdrawn_ones_leave_it(db, cli, corner, tmp_path):
    folder = fill(tmp_path / "corner", corner[:10])
    assert cli("run", folder).returncode == 0
    fill(folder, corner[10:])
    (folder / corner[0].name).unlink()
    assert cli("refresh").returncode == 0
    stages = last_stages(db)
    assert stages["describe"]["described"] == 2
    assert stages["match"]["tried"] <= 2 * 9 + 1
    assert (stages["reconstruct"]["from_scratch"], stages["publish"]["posed"]) == (0, 11)
    assert cli("refresh", "--rebuild").returncode == 0
    assert (last_stages(db)["reconstruct"]["from_scratch"], last_stages(db)["publish"]["posed"]) == (11, 11)


def test_bad_pictures_and_copies_are_recorded_and_two_photos_make_no_model(db, cli, corner, tmp_path):
    folder = fill(tmp_path / "few", corner[:2])
    (folder / "cut.jpg").write_bytes(corner[2].read_bytes()[:5000])
    Image.new("RGB", (300, 200), "blue").save(folder / "blank.png")
    Image.open(corner[0]).reduce(2).save(folder / "small.webp")
    shutil.copy(corner[1], folder / "twin.jpg")
    result = cli("run", folder)
    assert result.returncode == 0, result.stderr
    statuses = {Path(f).name: s for f, s in db.execute("SELECT source_ref, status FROM belvedere.photos")}
    assert statuses == {
        **{file.name: "matched" for file in corner[:2]},
        **{"cut.jpg": "unreadable", "blank.png": "featureless", "small.webp": "copy", "twin.jpg": "copy"},
    }
    assert "cut.jpg" in result.stderr and "too few" in result.stderr.lower()


def test_a_crash_in_pycolmap_fails_that_site_alone(db, cli, corner, tmp_path):
    cli("add", "a", "--from", fill(tmp_path / "a", corner[:5]))
    cli("add", "b", "--from", fill(tmp_path / "b", corner[5:6]))
    refresh = start_refresh()
    [mapper, *_] = wait_until(lambda: mappers(refresh), refresh)
    mapper.send_signal(signal.SIGSEGV)
    stderr = refresh.communicate(timeout=120)[1]
    assert refresh.returncode == 1
    assert "a: The reconstruction crashed" in stderr and "Traceback" not in stderr
    assert dict(db.execute("SELECT site, status FROM belvedere.runs").fetchall()) == {
        "a": "failed",
        "b": "ok",
    }


@pytest.mark.parametrize(
    "stop", [lambda pid: os.kill(pid, signal.SIGKILL), lambda pid: os.killpg(pid, signal.SIGINT)]
)
def test_a_stopped_refresh_leaves_no_mapper_and_no_traceback(db, cli, corner, tmp_path, stop):
    cli("add", "a", "--from", fill(tmp_path / "a", corner[:3]))
    refresh = start_refresh()
    wait_until(lambda: mappers(refresh), refresh)
    time.sleep(0.2)  # Until they have been told what to run.
    stop(refresh.pid)
    assert "Traceback" not in refresh.communicate(timeout=60)[1]  # A mapper would hold the pipe open.


def test_a_missing_folder_is_one_line(db, cli, tmp_path):
    result = cli("run", tmp_path / "absent")
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1 and "absent" in result.stderr


@pytest.fixture(scope="module")
def growing_site(corner, cli, new_database, tmp_path_factory):
    """A database of four photos whose folder now holds eight, and what an undisturbed refresh makes of it."""
    folder, url = fill(tmp_path_factory.mktemp("growing"), corner[:4]), new_database()
    assert cli("run", folder, env=new_database.environment(url)).returncode == 0
    fill(folder, corner[4:8])
    undisturbed = new_database(like=url)
    assert cli("refresh", env=new_database.environment(undisturbed)).returncode == 0
    with connect(undisturbed) as db:
        return url, published(db)


# A lock on a table that a stage needs holds the refresh in that stage.
STAGE_TABLES = ("photos", "descriptions", "progress", "models", "publications")
WAITING = "SELECT FROM pg_locks WHERE NOT granted AND relation = %s::regclass"


def test_a_refresh_killed_in_each_stage_ends_as_an_undisturbed_one(
    growing_site, new_database, monkeypatch, cli
):
    url, expected = growing_site
    monkeypatch.setenv("BELVEDERE_DATABASE_URL", new_database(like=url))
    with connect() as db, connect() as gate:
        before = published(db)
        for table in STAGE_TABLES:
            with gate.transaction():
                gate.execute(f"LOCK {table} IN {'ACCESS EXCLUSIVE' if table == 'models' else 'SHARE'} MODE")
                refresh = start_refresh()
                wait_until(lambda table=table: db.execute(WAITING, [table]).rowcount, refresh)
                assert published(gate) == before
                os.killpg(refresh.pid, signal.SIGKILL)
                refresh.communicate()
            assert published(db) == before
        first, second = start_refresh(), start_refresh()
        assert [(both.communicate(), both.returncode)[1] for both in (first, second)] == [0, 0]
        assert published(db) == expected != before
        runs = [run.status for run in db.execute("SELECT status FROM runs ORDER BY run_id")]
        assert runs == ["ok", *["interrupted"] * len(STAGE_TABLES), "ok", "ok"]


def test_a_refresh_survives_the_death_of_the_server(growing_site, new_database, cli, tmp_path, monkeypatch):
    url, expected = growing_site
    assert cli("db", "backup", tmp_path / "backup", env=new_database.environment(url)).returncode == 0
    monkeypatch.setenv("BELVEDERE_HOME", str(tmp_path / "home"))
    try:
        assert cli("db", "restore", tmp_path / "backup").returncode == 0
        with connect() as db:
            before = published(db)
            db.execute("BEGIN; LOCK publications IN SHARE MODE")
            refresh = start_refresh()
            wait_until(lambda: db.execute(WAITING, ["publications"]).rowcount, refresh)
            server = psutil.Process(int((Server().data / "postmaster.pid").read_text().split()[0]))
            for process in [server, *server.children()]:
                process.kill()
            db.close()
        stderr = refresh.communicate()[1]
        assert refresh.returncode == 1 and stderr.count("\n") == 1
        with connect() as db:
            assert published(db) == before
            assert cli("refresh").returncode == 0
            assert published(db) == expected
    finally:
        Server().stop()


def test_dask_gives_the_same_match_graph_though_a_worker_dies(growing_site, new_database, monkeypatch):
    from distributed import Client, LocalCluster

    url, expected = growing_site
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        victim, _ = client.run(os.getpid).values()
        monkeypatch.setenv("BELVEDERE_DATABASE_URL", new_database(like=url))
        refresh = start_refresh("--cluster", cluster.scheduler_address)
        wait_until(lambda: "describe" in str(client.processing()), refresh)
        os.kill(victim, signal.SIGKILL)
        stderr = refresh.communicate()[1]
    assert refresh.returncode == 0, stderr
    with connect() as db:
        assert published(db)["matches"] == expected["matches"]
