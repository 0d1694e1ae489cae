"""Backups that restore, a database that is lost, and an upgrade that is killed."""

import hashlib
import json
import os
import shutil
import signal
import sys
import time
import zipfile

import pytest

from server import backups, datafolder, postgres
from server.site import Problem, Site
from tests.e2e.fixtures import POSTGRES
from tests.e2e.harness import Server, run, sayso
from tests.e2e.test_keeping import RELEASES, database

NOBODY = 65534
on_postgres = pytest.mark.skipif(not POSTGRES, reason="it is about PostgreSQL")


@pytest.fixture
def stopped(own_server, monkeypatch):
    """A game that is not running, whose database the functions called here use."""
    server = own_server()
    monkeypatch.setenv("SAYSO_DATABASE_URL", server.env.get("SAYSO_DATABASE_URL", ""))
    server.site = Site(server.data)
    return server


@pytest.fixture
def first_release(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_DATABASE_URL", "")
    datafolder.prepare(site := Site(shutil.copytree(RELEASES[0], tmp_path / "data")))
    return site


def execute(server, *statements):
    with database(server) as connection:
        for statement in statements:
            cursor = connection.execute(statement)
        rows = cursor.fetchall() if cursor.description else None
        connection.commit()
        return rows


def test_a_restore_brings_back_the_operators_files_and_drops_newer_tables(stopped, tmp_path):
    site, file = stopped.site, tmp_path / "game.zip"
    own = (site.theme / "fonts" / "a.woff", site.plugins / "mine.py", site.own_settings, site.secret)
    for path in own:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("# before")
    os.utime(own[0], (0, 0))  # a time that a zip file cannot hold
    backups.backup(site, file)
    for path in (*own, site.theme / "logo.svg"):
        path.write_text("# after")
    execute(
        stopped,
        'CREATE TABLE world_newer (owner bigint REFERENCES world_profile ("character"))',
        "UPDATE world_profile SET name = 'changed'",
    )

    said = backups.restore(site, file, overwrite=True)
    assert {path.read_text() for path in own} == {"# before"} and not (site.theme / "logo.svg").exists()
    (aside,) = (site.data / "backups").glob("files-*")
    assert str(aside) in said and (aside / "theme" / "logo.svg").read_text() == "# after"
    execute(stopped, "CREATE TABLE world_newer (owner bigint)")  # as the next upgrade will
    assert ("admin",) in execute(stopped, "SELECT name FROM world_profile")


def test_a_lost_database_is_refused_and_the_backup_that_is_named_restores(stopped):
    site, made = stopped.site, backups.automatic(stopped.site, "daily")
    if POSTGRES:
        execute(stopped, "DROP SCHEMA public CASCADE", "CREATE SCHEMA public")
    else:
        site.database.write_bytes(b"")
    status, output = run("--data", site.data, "--port", stopped.port, env=stopped.env)
    assert status == 1 and "lost its database" in output and str(made) in output
    (site.data / "holds-a-game").unlink()  # as 0.1.0 would have left the folder
    with pytest.raises(Problem, match="lost its database"):
        backups.automatic(site, "daily")
    assert backups.restore(site, made, overwrite=False) == ""
    assert ("admin",) in execute(stopped, "SELECT name FROM world_profile")


def test_a_folder_is_not_lost_until_it_has_held_a_game_and_then_knows_its_database(
    first_release, monkeypatch
):
    backups.automatic(first_release, "import")
    datafolder.refuse_if_lost(first_release)
    monkeypatch.setenv("SAYSO_DATABASE_URL", "postgresql:///sayso")
    datafolder.note_game(first_release)
    monkeypatch.delenv("SAYSO_DATABASE_URL")
    with pytest.raises(Problem, match="SAYSO_DATABASE_URL is not set"):
        datafolder.refuse_if_lost(first_release)


def test_a_copy_of_a_damaged_database_is_not_kept_as_a_backup(first_release):
    site, good = first_release, backups.automatic(first_release, "daily")
    good = good.rename(good.with_name("daily-20010101.zip"))
    whole = site.database.read_bytes()
    page = whole.index(b"Bring the van.") // 4096 * 4096
    site.database.write_bytes(whole[:page] + bytes(4096) + whole[page + 4096 :])
    with pytest.raises(Problem, match=f"failed its check.*{good.name}"):
        backups.automatic(site, "daily")
    assert list(good.parent.iterdir()) == [good]
    assert "damaged-" in backups.restore(site, good, overwrite=True)


def test_backups_dated_by_a_wrong_clock_neither_delay_nor_push_out_real_ones(first_release):
    (folder := first_release.data / "backups").mkdir()
    for day in range(1, 8):
        (wrong := folder / f"daily-2999010{day}.zip").touch()
        os.utime(wrong, (time.time() + 30 * 86400,) * 2)
    assert backups.daily_due(first_release)
    made = backups.automatic(first_release, "daily")
    assert backups.of_kind(first_release, "daily")[6:] == [made] and not backups.daily_due(first_release)


def test_a_backup_of_the_first_release_restores_and_leaves_the_theme_alone(first_release, tmp_path):
    site, whole = first_release, first_release.database.read_bytes()
    manifest = {"sayso_backup": 1, "engine": "sqlite", "migrations": ["0001_initial"]}
    with zipfile.ZipFile(file := tmp_path / "old.zip", "w") as zipped:
        zipped.writestr("manifest.json", json.dumps(manifest | {"sha256": hashlib.sha256(whole).hexdigest()}))
        zipped.writestr("database", whole)
    site.database.unlink()
    site.theme.mkdir()
    (site.theme / "theme.css").write_text("a {}")
    backups.restore(site, file, overwrite=False)
    assert b"Bring the van." in site.database.read_bytes() and (site.theme / "theme.css").exists()


@pytest.mark.skipif(os.geteuid() != 0, reason="it is about root")
def test_root_leaves_the_data_folder_to_its_owner(stopped, tmp_path):
    site, file = stopped.site, tmp_path / "game.zip"
    site.theme.mkdir()
    (site.theme / "theme.css").write_text("a {}")
    backups.backup(site, file)
    game_id = site.game_id.read_text()
    shutil.rmtree(site.data)
    site.data.mkdir()
    site.game_id.write_text(game_id)
    for path in (site.data, site.game_id):
        os.chown(path, NOBODY, NOBODY)
    (site.data / "roots-own").touch()
    assert run("restore", file, "--overwrite", "--data", site.data, env=stopped.env)[0] == 0
    assert [path.name for path in site.data.rglob("*") if path.stat().st_uid != NOBODY] == ["roots-own"]


def test_a_subcommand_works_from_a_folder_that_it_cannot_read(stopped, tmp_path):
    (closed := tmp_path / "closed").mkdir()
    as_anyone = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if os.geteuid() == 0 else ()
    status, output = run(
        *("password", "admin", "--data", stopped.data),
        env=stopped.env,
        command=(*as_anyone, sys.executable, "-m", "server"),
        cwd=closed,
        preexec_fn=lambda: closed.chmod(0),
    )
    closed.chmod(0o700)
    assert status == 0 and "password is now" in output, output


def test_an_upgrade_that_is_killed_goes_on_and_keeps_the_backup_from_before_it(first_release):
    server = Server(first_release.data)
    with sayso("--data", server.data, "--port", server.port) as first:
        assert any(line.startswith("Step 4 of") for line in first.stdout)
        child = server.pid("server")
        first.kill()
        os.kill(child, signal.SIGKILL)
    (before,) = backups.of_kind(first_release, "upgrade")
    try:
        said = "".join(server.start().printed)
        assert "Going on with an upgrade" in said and str(before) in said and "The upgrade is done" in said
        assert "The tram is late." in server.login("Bob").do("facts tram")
    finally:
        server.stop()
    assert backups.of_kind(first_release, "upgrade") == [before]
    backups.restore(first_release, before, overwrite=True)
    server.env = {}
    assert execute(server, "SELECT name FROM django_migrations WHERE app = 'world'") == [("0001_initial",)]


@on_postgres
def test_a_database_that_cannot_hold_every_letter_is_refused(stopped, tmp_path):
    import psycopg

    backups.backup(stopped.site, file := tmp_path / "game.zip")
    url = f"{stopped.env['SAYSO_DATABASE_URL']}_ascii"
    name, env = url.rpartition("/")[2], {"SAYSO_DATABASE_URL": url}
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
        try:
            for command in (("--port", stopped.port), ("restore", file)):
                status, output = run("--data", tmp_path / "new", *command, env=env)
                assert status == 1 and "encoding is SQL_ASCII" in output
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_only_postgresql_tools_of_the_servers_own_version_are_used(tmp_path, monkeypatch):
    for version in ("17", "15", "14"):
        (tmp_path / version).mkdir()
        for name in ("pg_dump", "pg_restore", "psql"):
            (tool := tmp_path / version / name).write_text(
                f"#!/bin/sh\necho '{name} (PostgreSQL) {version}.2'\n"
            )
            tool.chmod(0o755)
    monkeypatch.setattr(postgres, "_PACKAGED", ())
    monkeypatch.setattr(postgres, "column", lambda query: ["150008"])
    monkeypatch.setenv("PATH", f"{tmp_path}/17:{tmp_path}/14:{tmp_path}/15")
    assert postgres.tools() == tmp_path / "15"
    monkeypatch.setenv("PATH", f"{tmp_path}/17:{tmp_path}/14")
    with pytest.raises(Problem, match=r"only version 17.*postgresql-client-15"):
        postgres.tools()
