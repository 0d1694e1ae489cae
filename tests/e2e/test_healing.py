"""What the game does by itself when something goes wrong, as docs/trouble.md tells it."""

import os
import signal
import socket
import sys

import pytest

from tests.e2e.faults import fetch, health, locked
from tests.e2e.harness import WebSocket, run

LOCKED = "another program has locked the database"


def test_a_lock_is_waited_out_whether_running_or_starting_and_a_hung_server_is_replaced(own_server):
    server = own_server()
    server.env["SAYSO_HANG_SECONDS"] = "7"
    ann = server.start().player("Ann", "city")
    first = server.pid("server")
    assert health(server) == (200, "ok\n")

    with locked(server):
        assert health(server) == (503, f"The game cannot save: {LOCKED}.\n")
        server.wait_for(f"cannot save: {LOCKED}")
        assert "Gantry Square" in ann.do("look")
    server.wait_for("can save again")
    assert health(server) == (200, "ok\n")
    assert server.pid("server") == first

    admin, told = server.login("admin"), len(server.printed)
    admin.send("reload")
    ann.expect("reloading")
    with locked(server):
        server.wait_for("keep trying")
        ann.expect("Stay connected: it is trying to start")
        ann.send("say Held through every try.")
        assert health(server) == (503, "The game is not running just now. It is trying to start.\n")
        late = server.connect_unanswered()
        late.expect("it is trying to start")
    assert ann.expect('"Held through every try."').count("Held") == 1
    late.expect("screenreader on")
    server.wait_for("running again")
    assert server.printed[told:] == [
        "Restarting the server process.\n",
        f"The game cannot start: {LOCKED}. Sayso will keep trying.\n",
        "The game is running again.\n",
    ]

    os.kill(server.pid("server"), signal.SIGSTOP)
    assert health(server) == (503, "The game does not answer commands.\n")
    server.wait_for("has not responded for 7 seconds")
    server.wait_for("running again")
    assert '"Still here."' in ann.do("say Still here.")
    assert health(server) == (200, "ok\n")
    # Evennia itself logs a traceback, and carries on, if the lock catches its last notes before a reload.
    assert not any(each in server.log() for each in ("Unhandled", "failed."))


def test_it_serves_on_ipv6_and_outlives_a_hang_up_under_nohup(own_server):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6 loopback.")
    server = own_server("--listen", "::1", command=("nohup", sys.executable, "-m", "server")).start()
    server.process.send_signal(signal.SIGHUP)
    server.kill("server")
    server.wait_for("running again")
    site = f"http://[::1]:{server.port + 1}"
    assert site in "".join(server.printed)
    assert fetch(f"{site}/health") == (200, "ok\n")
    assert fetch(f"{site}/login/")[0] == 200
    server.login("admin", kind=WebSocket, url=f"ws://[::1]:{server.port + 2}", origin=site)
    assert "Traceback" not in server.log()


def test_a_bad_time_for_a_hang_gets_one_clear_line(tmp_path):
    status, output = run("--data", tmp_path, env={"SAYSO_HANG_SECONDS": "soon"})
    assert (status, output.count("\n")) == (1, 1) and "whole number" in output
