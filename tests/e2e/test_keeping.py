"""Crashes, a database that will not take writes, backups and upgrades."""

import contextlib
import json
import os
import re
import resource
import select
import shutil
import signal
import sqlite3
import time
import urllib.request
import zipfile
from pathlib import Path

import pytest

from server import backups
from server.site import Site
from tests.e2e.harness import PATIENCE, Server, run

RELEASES = sorted((Path(__file__).parents[1] / "releases").iterdir())
NEXT_FACT = {"0.1.0": 2, "0.2.0": 6, "0.3.0": 11}
SINCE_0_2 = """
Flo: scene/read 1 -> counts the takings
Flo: about Number Nine -> The tram is late.
Flo: questions 1 -> The tram came early.
Flo: channel/recall Crew -> Who has the key?
Gus: page/recall Flo -> Meet me at the docks.
Gus: event 1 -> With a mask.
Gus: bb rumours/1 -> Lower than ever.
Gus: finger Flo -> Owes money.
Gus: finger Flo -> My brother.
Gus: help curfew -> Be home by ten.
Gus: chargen -> docker
Flo: notes Malone -> Owes me a favour.
Flo: timezone -> New_York
Flo: request 1 -> Soon.
Flo: inventory -> Brass Key
Flo: block -> Troll
admin: look barrel -> full of powder
admin: look -> Guard
admin: zone -> underground
admin: ban -> Harassment.
admin: ban/address -> 203.0.113.0/24
admin: account/invitations -> A friend
admin: approve/read Zed -> Which dock?
"""
"""Who types what, and must see what, of the data that 0.1.0 had no place for."""
SINCE_0_3 = """
Gus: group Night Shift -> Brakeman
Gus: plots/mine -> The Rats
Flo: plots/mine -> The Lifeboat
Flo: facts/secret key -> under the mat
Flo: lookup ozone -> the tram
Flo: lookup lifeboat -> The Lifeboat
Flo: subject/history the tram -> Gus
Flo: roster -> Hal
Flo: story/all -> The tram is late.
"""


def database(server):
    if url := server.env.get("SAYSO_DATABASE_URL"):
        import psycopg

        return contextlib.closing(psycopg.connect(url))
    return contextlib.closing(sqlite3.connect(server.data / "sayso.sqlite3"))


def test_a_dead_server_is_restarted_commands_wait_for_it_and_a_killed_sayso_leaves_no_orphan(own_server):
    server = own_server().start()
    ann, admin = server.player("Ann", "city"), server.login("admin")
    admin.send("reload")
    ann.expect("reloading")
    ann.send("say During the reload.")
    assert ann.expect('"During the reload."').count("During") == 1
    server.wait_for("running again")
    os.kill(server.pid("server"), signal.SIGSTOP)
    ann.send("say In the Server's hands.\r\n" + "x" * 100_000)
    ann.expect("too long")  # the Portal's own answer to the second line, so it has passed on the first
    server.kill("server")
    ann.expect("restarted as your last command")
    ann.send("say After the kill.")
    assert "will run as soon as it is back" in ann.expect('Ann says, "After the kill."')

    children = (
        [os.pidfd_open(server.pid(role)) for role in ("server", "portal")]
        if hasattr(os, "pidfd_open")
        else []
    )
    server.stop(signal.SIGKILL)
    for child in children:
        assert select.select([child], [], [], PATIENCE)[0], "an orphan is still running"
        os.close(child)
    assert "Here: Ann" in server.start().login("Ann").do("look")


def test_a_locked_database_or_a_full_disk_refuses_the_move_and_keeps_the_game_up(own_server):
    server = own_server().start()
    ann = server.player("Ann", "city", "chargen/quick bruiser", "attack Sergeant/physical")

    def refuses():
        assert all("could not save" in ann.do(line) for line in ("bid Brawler", "say Hello.", "east"))
        assert "Gantry Square" in ann.do("look") and "Brawler (staked)" not in ann.do("sheet")

    with database(server) as intruder:
        postgres = "SAYSO_DATABASE_URL" in server.env
        intruder.execute(
            "LOCK world_clockrow, world_conflictrow, world_utterance IN EXCLUSIVE MODE"
            if postgres
            else "BEGIN IMMEDIATE"
        )
        refuses()
    if not postgres and hasattr(resource, "prlimit"):
        # No file may grow, or be written at all, as on a full disk.
        limits = resource.prlimit(server.pid("server"), resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        refuses()
        resource.prlimit(server.pid("server"), resource.RLIMIT_FSIZE, limits)
    assert "Ann bids Brawler" in ann.do("bid Brawler")


def test_a_running_game_is_backed_up_and_restored_only_when_told(own_server, tmp_path):
    server, file = own_server().start(), tmp_path / "game.zip"
    ann = server.player("Ann", "city", "chargen/quick bruiser", "attack Sergeant/physical", "bid Brawler")
    where, admin = ("--data", server.data), server.login("admin")
    fact = re.search(r"[Ff]act (\d+)", admin.do("fact/add The mayor is a zzyzx."))[1]
    server.player("Troll", "bbpost general = Spam/Buy zzyzx.")
    assert run("backup", file, *where, env=server.env)[0] == 0
    ann.do("ready")
    admin.do(f"fact/erase {fact}")
    admin.do("purge/confirm Troll = Spam.")
    assert "in use" in run("restore", file, *where, env=server.env)[1]
    server.stop()
    assert "--overwrite" in run("restore", file, *where, env=server.env)[1]

    (tmp_path / "cut.zip").write_bytes(file.read_bytes()[:-2000])
    with zipfile.ZipFile(file) as good, zipfile.ZipFile(tmp_path / "newer.zip", "w") as newer:
        newer.writestr(
            "manifest.json",
            json.dumps(json.loads(good.read("manifest.json")) | {"migrations": ["9999_future"]}),
        )
        newer.writestr("database", good.read("database"))
    for name, reason in (
        ("cut.zip", "damaged"),
        ("newer.zip", "newer Sayso"),
        ("missing.zip", "No such file"),
    ):
        status, output = run("restore", tmp_path / name, "--overwrite", *where, env=server.env)
        assert (status, output.count("\n")) == (1, 1) and reason in output

    assert "is kept as" in run("restore", file, "--overwrite", *where, env=server.env)[1]
    password = run("password", "ann", *where, env=server.env)[1].split()[-1]
    ann = server.start().connect()
    ann.send(f"connect Ann {password}")
    ann.expect("Ann: 2 dice (Brawler)")
    assert "3 of staff's voids, erasures and purges" in "".join(server.printed)
    assert "Removed by staff" in ann.do(f"fact {fact}")
    ann.repeat_until_gone("bb general", "Spam")
    assert "Traceback" not in server.log()
    if not server.env:
        assert "those words are back" in run("restore", file, "--data", tmp_path / "new")[1]


def test_automatic_backups_rotate(first_start, tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_DATABASE_URL", first_start.env.get("SAYSO_DATABASE_URL", ""))
    site = Site(shutil.copytree(first_start.data, tmp_path / "data"))
    (site.data / "backups").mkdir()
    for day in range(1, 10):
        (old := site.data / "backups" / f"daily-2001010{day}.zip").touch()
        os.utime(old, (0, 0))
    assert backups.daily_due(site)
    made = backups.automatic(site, "daily")
    assert (len(kept := backups.of_kind(site, "daily")), kept[-1], backups.daily_due(site)) == (
        7,
        made,
        False,
    )


def test_data_from_a_newer_release_is_refused_untouched(own_server):
    server = own_server()
    with database(server) as future:
        future.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('world', '9999_future', '2099-01-01')"
        )
        future.commit()
    before = {path: path.read_bytes() for path in server.data.glob("*.sqlite3")}
    status, output = run("--data", server.data, "--port", server.port, env=server.env)
    assert status == 1 and "newer Sayso" in output
    assert before == {path: path.read_bytes() for path in server.data.glob("*.sqlite3")}


def test_a_backup_is_made_before_any_migration(own_server):
    server = own_server()
    with database(server) as older:
        older.execute("DROP TABLE django_session")
        older.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
        older.commit()
    assert "backed up first" in "".join(server.start().printed)
    assert len(list((server.data / "backups").glob("upgrade-*.zip"))) == 1


def put_off_what_would_lapse(server):
    """Pages, channel lines, events and invitations go after some real days, and a fixture only gets older."""
    columns = {"pagecopy": "sent", "channelline": "said", "invitation": "until", "calendarevent": "ends"}
    with database(server) as stored:
        for table, column in columns.items():
            stored.execute(f"UPDATE world_{table} SET {column} = ?", (time.time() + 3600,))
        stored.commit()


def read_what_was_added(server, script):
    players = {name: server.login(name) for name in ("Flo", "Gus", "admin")}
    for line in script.strip().splitlines():
        name, typed, shown = re.split(": | -> ", line)
        assert shown in players[name].do(typed), line
    with database(server) as stored:
        ((character, picture),) = stored.execute("SELECT profile_id, image FROM world_portrait")
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with browser.open(f"http://127.0.0.1:{server.port + 1}/characters/{character}/portrait.webp") as served:
        assert served.read() == picture


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_data_folder_from_each_release_opens_and_is_played_to_the_end(release, tmp_path):
    server, is_first = Server(shutil.copytree(release, tmp_path / "data"), env={}), release.name == "0.1.0"
    if not is_first:
        put_off_what_would_lapse(server)
    try:
        server.start()
        if not is_first:
            read_what_was_added(server, SINCE_0_2.rstrip() + SINCE_0_3 * (release.name != "0.2.0"))
        ann, bob, cy, di, meg, eve, rob, admin = map(
            server.login, ("Ann", "Bob", "Cy", "Di", "Meg", "Eve", "Rob", "admin")
        )
        assert (bob.traits("stolen"), bob.traits("lost"), cy.traits("lent")) == (
            ["Old Revolver"],
            ["Knows the Alleys"],
            ["Old Revolver"],
        )
        assert [side["dice"] for side in ann.conflict["sides"]] == [3, 2]
        assert "Bring the van." in bob.do("mail 1") and "The tram is late." in bob.do("facts tram")
        assert "The tram is late." in bob.do("about Gantry Square") and "Heist 1" in bob.do("about me")
        ann.do("ready")
        assert f"Fact {NEXT_FACT[release.name]} is written" in di.do("ready")
        assert "Eve promises Meg: You work the weekend." in eve.do("agree")
        admin.do("tune timer.step = 1s")
        rob.do("ready")
        for each in (ann, meg, rob):
            each.until(lambda each=each: each.conflict["phase"] == "closed")
            assert "Verified" in each.do("verify")
        admin.do("clock/advance 2w")
        for each in (bob, cy, di):
            each.until(lambda each=each: len(each.traits("ready")) == 17)
        assert "Traceback" not in server.log()
    finally:
        server.stop()
