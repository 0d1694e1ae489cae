"""A login goes on after the Server has taken its line: it waits for a hash, and its greeting comes in parts."""

import pytest

from tests.e2e.harness import PASSWORD, Interrupted

INTERRUPTED = "restarted as your last command"


def test_what_is_typed_behind_a_login_follows_the_whole_greeting(own_server):
    server = own_server().start()
    new = server.connect()
    new.send(f"create Newt {PASSWORD}\r\npose waves.\r\nquit")
    new.expect("Newt waves.")
    server.player("Ann").do("mail Newt = A parcel/It came.")
    back = server.connect()
    back.send(f"connect Newt {PASSWORD}\r\nthink Typed ahead.")
    assert "unread" in back.expect("Typed ahead.")


@pytest.mark.parametrize("how", ["killed", "reloaded"])
def test_nobody_in_a_rush_of_logins_is_left_unanswered_when_the_server_stops(own_server, how):
    server = own_server().start()
    admin = server.login("admin")
    names = [f"Rush{letter}" for letter in "abcdefghijkl"]
    for name in names:
        server.player(name).close()
    clients = [server.connect() for _ in names]
    for client, name in zip(clients, names, strict=True):
        client.send(f"connect {name} {PASSWORD}\r\nhelp quit")
    clients[0].expect("Here:")
    if how == "killed":
        server.kill("server")
    else:
        admin.send("reload")
    server.wait_for("running again")

    for client in clients[1:]:
        try:
            client.expect("Here:")
        except Interrupted:
            client.text = client.text.replace(INTERRUPTED, "", 1)  # being told twice would raise again
        client.expect("Help: quit")  # the line behind the login is run either way
    assert "Traceback" not in server.log()
