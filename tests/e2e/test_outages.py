"""A wrong system clock and a database that cannot be written, on a real server."""

import glob
import os
import resource
import time
import urllib.request

import pytest

from tests.e2e.harness import PASSWORD, ROOT
from tests.e2e.test_keeping import database

READING = ("look", "who", "sheet", "facts", "help", "time", "+where", "recap", "scenes", "mail", "bb")


def game_time(client):
    client.do("time")
    return client.state["Clock"]["now"]


def test_the_game_rides_out_a_wrong_clock_a_lock_and_a_full_disk(own_server, tmp_path):
    if not (library := glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("libfaketime is not installed.")
    offset = tmp_path / "offset"

    def set_clock(text):
        (tmp_path / "next").write_text(text)
        (tmp_path / "next").replace(offset)

    set_clock("+0")
    # libfaketime 0.9.10 breaks the system call behind time.sleep, when it leaves the monotonic clock alone.
    (tmp_path / "sitecustomize.py").write_text(
        "import select, time\ntime.sleep = lambda seconds: select.select([], [], [], seconds)\n"
    )
    server = own_server()
    server.env = server.env | {
        "PYTHONPATH": f"{ROOT}:{tmp_path}",
        "LD_PRELOAD": library[0],
        "FAKETIME_TIMESTAMP_FILE": str(offset),
        "FAKETIME_CACHE_DURATION": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
    }
    server.start()
    ann = server.player("Ann", "city", "chargen/quick bruiser", "attack Sergeant/physical")
    admin = server.login("admin")

    times = [game_time(ann)]
    for wrong, news in (("+30d", "30 days ahead"), ("-30d", "30 days behind"), ("+0", "agrees")):
        set_clock(wrong)
        server.wait_for(news)
        admin.expect(news)
        if wrong == "+30d":
            admin.send("reload")
            ann.expect("The game is back")
        times.append(game_time(ann))
    assert times == sorted(set(times)) and times[-1] - times[0] < 600
    admin.close()
    ann.until(lambda: "admin" not in ann.do("who"))

    def rides_out(cause):
        assert "could not save" in ann.do("bid Brawler")
        began = time.monotonic()
        assert all("could not save" in ann.do("say Hello.") for _ in range(8))
        assert time.monotonic() - began < 2, "each write waited"
        assert not [line for line in READING if "could not save" in ann.do(line)]
        for page in ("", "facts/", "characters/", "help/"):
            urllib.request.urlopen(f"http://127.0.0.1:{server.port + 1}/{page}").close()
        player = server.connect()
        player.send(f"connect Ann {PASSWORD}")
        player.expect("could not save")
        staff = server.connect()
        staff.send(f"connect admin {PASSWORD}")
        staff.expect(cause)
        assert "Here: admin" in staff.do("look") and "admin" in ann.do("who")
        return staff

    is_postgres = "SAYSO_DATABASE_URL" in server.env
    with database(server) as intruder:
        intruder.execute(
            "LOCK world_clockrow, world_conflictrow, world_utterance IN EXCLUSIVE MODE"
            if is_postgres
            else "BEGIN IMMEDIATE"
        )
        staff = rides_out("locked the database")
    staff.expect("can save again")
    assert "Hello" in staff.do("say Hello.")
    if not is_postgres:
        # No file may grow, or be written at all, as on a full disk.
        limits = resource.prlimit(server.pid("server"), resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        staff = rides_out("cannot be written")
        resource.prlimit(server.pid("server"), resource.RLIMIT_FSIZE, limits)
        staff.expect("can save again")
    assert "Ann bids Brawler" in ann.do("bid Brawler")
    assert "Traceback" not in server.log() and server.log().count("another program has locked") <= 2
