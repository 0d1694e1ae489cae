"""A login goes on after the Server has taken its line: it waits for a hash, and its greeting comes in parts."""

import json
import os
import signal

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.e2e.harness import GMCP, PASSWORD, Interrupted, WebSocket


def until_past_an_interruption(client, condition):
    """Wait for something, though the client is told once that its command was cut short. Return whether it was."""
    try:
        client.until(condition)
    except Interrupted:
        client.text = client.text.replace("restarted as your last command", "", 1)
        client.until(condition)
        return True
    return False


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
        was_told = until_past_an_interruption(client, lambda client=client: "Help: quit" in client.text)
        assert was_told or "Here:" in client.text or "restarted as your last command" in client.text
    assert "Traceback" not in server.log()


def test_a_login_goes_on_with_the_next_server_and_its_password_is_never_posed(own_server):
    server, password = own_server().start(), ":lamp-orchid-42"
    admin, dee = server.login("admin"), server.connect()
    dee.send(f'create "Dee" {password}\r\n{password}')
    assert password[1:] not in dee.expect("logged in already")
    halfway, again = server.connect(), server.connect()
    halfway.send("Dee")
    halfway.expect("Now type")
    again.send(f"connect Dee {password}")
    again.sync()

    admin.send("reload")
    server.wait_for("Restarting the server")
    again.send(password)
    halfway.send(password)
    server.wait_for("running again")
    assert password[1:] not in again.expect("logged in already") + halfway.expect("Here:") + dee.sync()


def test_a_name_sent_before_the_welcome_still_awaits_its_password(server, fresh):
    server.player(name := fresh("Early")).close()
    client = server.connect_unanswered()
    client.send(name)
    client.expect("Now type")
    server.connect()  # a later connection has its welcome, so the time for this one's has passed
    client.send(PASSWORD)
    assert "do not match" not in client.expect("Here:")


def test_a_login_by_gmcp_or_by_ticket_that_the_server_dies_on_gets_an_answer(own_server):
    server = own_server().start()
    names = [f"Mud{letter}" for letter in "abcdef"]
    for name in names:
        server.player(name).close()
    browser, clients = server.connect(WebSocket), [server.connect() for _ in names]
    for client, name in zip(clients, names, strict=True):
        credentials = json.dumps({"account": name, "password": PASSWORD})
        client.subnegotiate(GMCP, b"Char.Login.Credentials " + credentials.encode())
    clients[0].expect("Here:")
    server.kill("server")
    server.wait_for("running again")
    for client in clients:
        until_past_an_interruption(client, lambda client=client: "Char.Login.Result" in client.state)

    os.kill(server.pid("server"), signal.SIGSTOP)
    for frame in (["ticket", ["any"], {}], ["ping", [""], {}]):
        browser.socket.send(json.dumps(frame))
    browser.until(lambda: "Pong" in browser.state)  # the Portal's own answer, so it has passed the ticket on
    server.kill("server")
    with pytest.raises(ConnectionClosedError, match="4000"):
        browser.expect("what never comes")
