"""Who can read a data folder, what a stop or a kill leaves in it, and which database is its own."""

import contextlib
import os
import select
import shutil
import sqlite3
import stat
import subprocess
import sys
import time

import pytest

from server import backups, datafolder, pairing, postgres, scratch
from server.site import Problem, Site
from tests.e2e.faults import database
from tests.e2e.fixtures import POSTGRES
from tests.e2e.harness import PATIENCE, ROOT, free_ports, run

HOLDER = pairing._HOLDER.replace("application_name", "pid")
on_postgres = pytest.mark.skipif(not POSTGRES, reason="it is about PostgreSQL")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_game_is_closed_to_other_users_and_a_stop_leaves_it_in_one_file(own_server, tmp_path):
    server = own_server(umask=0)
    site = Site(server.data)
    for path in (site.data, *site.data.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    server.start().player("Ann", "mail admin = Last/The very last letter.")
    made = [tmp_path / "game.zip", tmp_path / "world.toml"]
    for command in (("backup", made[0]), ("world", "export", made[1])):
        assert run(*command, "--data", site.data, env=server.env, umask=0)[0] == 0
    secrets = [site.secret, site.own_settings, *site.data.glob("sayso.sqlite3*"), *site.logs.iterdir(), *made]
    assert mode(site.data) == 0o700 and {mode(path) for path in secrets} == {0o600}

    assert server.stop() == 0
    if not POSTGRES:
        assert run("password", "Ann", "--data", site.data)[0] == 0
        with contextlib.closing(sqlite3.connect(shutil.copy(site.database, tmp_path))) as alone:
            assert alone.execute("SELECT body FROM world_letter").fetchall() == [("The very last letter.",)]
            assert alone.execute("SELECT 1 FROM world_auditentry WHERE action = 'password'").fetchall()


@pytest.mark.parametrize("shared_mode, other_folder", [(0o1777, "theme"), (0o755, "public_html")])
def test_a_folder_with_other_uses_stays_open_and_the_games_files_in_it_do_not(
    tmp_path, shared_mode, other_folder
):
    site = Site(tmp_path)
    (tmp_path / other_folder).mkdir()
    site.database.touch(0o644)
    tmp_path.chmod(shared_mode)
    datafolder.prepare(site)
    assert (mode(tmp_path), mode(site.database), mode(site.logs)) == (shared_mode, 0o600, 0o700)


def test_a_process_that_is_killed_leaves_no_scratch_folder(tmp_path):
    script = """
import pathlib, sys
from server import scratch
with scratch.folder_in(pathlib.Path(sys.argv[1])) as folder:
    (folder / "database").write_text("secrets")
    print("working", flush=True)
    input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], cwd=ROOT, **pipes) as worker:
        assert worker.stdout.readline() == b"working\n"
        scratch.sweep(tmp_path)
        assert len(list(tmp_path.iterdir())) == 1
        worker.kill()
        assert select.select([worker.stdout], [], [], PATIENCE)[
            0
        ]  # the child that cleans up shares this pipe
    assert list(tmp_path.iterdir()) == []


def test_what_a_power_cut_left_goes_at_the_next_start_and_the_operators_own_folders_stay(tmp_path):
    left = [
        tmp_path / ".sayso-k2_9xq1m" / "database-wal",
        tmp_path / "backups" / ".sayso-0aa81bzc" / "archive",
    ]
    own = tmp_path / ".sayso-settings" / "notes.txt"
    for path in (*left, own):
        path.parent.mkdir(parents=True)
        path.touch()
    datafolder.lock(Site(tmp_path)).close()
    assert own.exists() and not any(path.parent.exists() for path in left)


@pytest.fixture
def paired(own_server, monkeypatch):
    """A game on PostgreSQL, whose database the functions called here use."""
    server = own_server()
    monkeypatch.setenv("SAYSO_DATABASE_URL", server.env["SAYSO_DATABASE_URL"])
    monkeypatch.setattr(pairing, "_PATIENCE", 0)
    return server


@on_postgres
def test_no_other_folder_starts_reads_or_replaces_a_games_database(paired, tmp_path):
    file, new = tmp_path / "game.zip", tmp_path / "new"
    backups.backup(Site(paired.data), file)
    for command in (
        ("restore", file, "--overwrite"),
        ("--port", free_ports()),
        ("backup", tmp_path / "other.zip"),
        ("password", "admin"),
        ("world", "import", ROOT / "world" / "liner.toml"),
    ):
        status, output = run("--data", new, *command, env=paired.env)
        assert status == 1 and "database of another game" in output and "Nothing was changed" in output, (
            output
        )

    subprocess.run(output.rpartition("run: ")[2], shell=True, check=True)  # as if the first folder were lost
    pairing.check(Site(new))


@on_postgres
def test_a_copy_of_a_running_games_folder_is_locked_out_even_after_postgresql_restarts(paired, tmp_path):
    copy, file = Site(shutil.copytree(paired.data, tmp_path / "copy")), tmp_path / "game.zip"
    backups.backup(copy, file)
    ann = paired.start().player("Ann")
    with pytest.raises(Problem, match="in use by a running Sayso"):
        backups.restore(copy, file, overwrite=True)

    (first,) = postgres.column(HOLDER)
    postgres.column(f"SELECT pg_terminate_backend({first})")
    give_up = time.monotonic() + PATIENCE
    while postgres.column(HOLDER) in ([], [first]):  # nothing announces a lock
        assert time.monotonic() < give_up
        time.sleep(0.05)
    status, output = run("--data", copy.data, "--port", free_ports(), env=paired.env)
    assert status == 1 and "in use by a running Sayso" in output and "Here: Ann" in ann.do("look")


@on_postgres
def test_a_backup_restored_elsewhere_is_another_game(paired, databases, tmp_path, monkeypatch):
    backups.backup(Site(paired.data), file := tmp_path / "game.zip")
    monkeypatch.setenv("SAYSO_DATABASE_URL", databases()["SAYSO_DATABASE_URL"])
    backups.restore(trial := Site(tmp_path / "trial"), file, overwrite=False)
    pairing.check(trial)
    with pytest.raises(Problem, match="another game"):
        pairing.check(Site(paired.data))


@on_postgres
def test_a_game_from_before_ids_gets_one_from_its_own_folder_only(paired, tmp_path):
    site, new = Site(paired.data), Site(tmp_path / "new")
    os.unlink(site.game_id)
    with database(paired) as older:
        older.execute("DROP TABLE sayso_game")
        older.commit()
    datafolder.prepare(new)
    with pytest.raises(Problem, match="from an earlier release"), pairing.holding(new):
        pass
    with pairing.holding(site):
        assert postgres.column("SELECT id FROM sayso_game") == [site.game_id.read_text().strip()]


@on_postgres
def test_a_game_stops_if_another_took_its_database_while_it_was_cut_off(paired):
    paired.start()
    with postgres.connect() as other:
        (holder,) = postgres.column(HOLDER)
        other.execute(f"SELECT pg_terminate_backend({holder}), pg_advisory_lock({pairing._LOCK})")
        paired.wait_for("so this one stops")
    assert paired.process.wait(PATIENCE) == 1
