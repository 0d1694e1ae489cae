"""A login goes on after the Server has taken its line: it waits for a hash, and its greeting comes in parts."""

import json
import os
import signal

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.e2e.harness import GMCP, PASSWORD, Telnet, WebSocket

CUT_SHORT = "<cut short>"


class Patient(Telnet):
    """Reads on when it is told that a restart cut its command short."""

    def receive(self, timeout):
        super().receive(timeout)
        self.text = self.text.replace("restarted as your last command", CUT_SHORT)

    def stays_until(self, condition):
        """False if the game hangs up first, as it does if it was killed while it put the character in its room."""
        try:
            self.until(lambda: condition(self))
        except ConnectionError:
            assert "restarted during your login" in self.text
            return False
        return True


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
    clients = [server.connect(Patient) for _ in names]
    for client, name in zip(clients, names, strict=True):
        client.send(f"connect {name} {PASSWORD}\r\nhelp quit")
    clients[0].expect("Here:")
    if how == "killed":
        server.kill("server")
    else:
        admin.send("reload")
    server.wait_for("Restarting")
    for client in clients:
        client.send("help who")  # for the next Server, to mark the end
    server.wait_for("running again")

    for client in clients[1:]:
        if client.stays_until(lambda each: "Help: who" in each.text):
            unanswered = sum(answer not in client.text for answer in ("Here:", "Help: quit"))
            assert unanswered <= client.text.count(CUT_SHORT) <= 1, client.text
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
    names = [f"Mud{letter}" for letter in "abcdefgh"]
    for name in names:
        server.player(name).close()
    browser, clients = server.connect(WebSocket), [server.connect(Patient) for _ in names]
    for client, name in zip(clients, names, strict=True):
        credentials = json.dumps({"account": name, "password": PASSWORD})
        client.subnegotiate(GMCP, b"Char.Login.Credentials " + credentials.encode())
    clients[1].expect("Here:")  # the others are by now in the queue for a hash
    server.kill("server")
    server.wait_for("running again")
    for client in clients:
        client.stays_until(lambda each: "Char.Login.Result" in each.state)

    os.kill(server.pid("server"), signal.SIGSTOP)
    for frame in (["ticket", ["any"], {}], ["ping", [""], {}]):
        browser.socket.send(json.dumps(frame))
    browser.until(lambda: "Pong" in browser.state)  # the Portal's own answer, so it has passed the ticket on
    server.kill("server")
    with pytest.raises(ConnectionClosedError, match="4000"):
        browser.expect("what never comes")
