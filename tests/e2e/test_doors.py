"""What stock Evennia leaves open, and this game must not."""

import json
import urllib.error
import urllib.request
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from tests.e2e.harness import PASSWORD, WebSocket


def test_a_websocket_cannot_set_attributes_on_a_command(server, fresh):
    client = server.connect(WebSocket)
    client.send(f"create {fresh('Eve')} {PASSWORD}")
    client.expect("Here:")
    client.socket.send(json.dumps(["text", ["think mine"], {"args": "forged", "caller": 1, "func": None}]))
    assert client.sync().endswith("mine\n")


@pytest.mark.parametrize("name", ["monitored", "repeat", "echo", "login", "get_value", "client_options"])
def test_stock_input_functions_do_not_answer(server, name):
    client = server.connect(WebSocket)
    client.socket.send(json.dumps([name, ["hello"], {"callback": "test1", "interval": 5}]))
    client.send("hello")
    assert (client.expect("Log in first"), client.messages) == ("%% Log in first", [])


@pytest.mark.parametrize(
    "frame", ["{", "[]", '["text"]', '["text", 5, {}]', '["text", [5], {}]', "[" * 100_000]
)
def test_a_malformed_frame_is_ignored(server, frame):
    client = server.connect(WebSocket)
    client.socket.send(frame)
    client.send("hello")
    client.expect("Log in first")


def test_another_sites_page_cannot_open_the_websocket(server):
    with pytest.raises(InvalidStatus, match="403"):
        WebSocket(server.port, origin="https://elsewhere.example")
    server.connect(WebSocket, origin=f"http://127.0.0.1:{server.port + 1}")


@pytest.mark.parametrize("path", ["channels/", "admin/", "webclientdata", "auth/register", "api/", "media/"])
def test_evennias_own_pages_are_gone(server, path):
    with pytest.raises(urllib.error.HTTPError, match="404") as caught:
        urllib.request.urlopen(f"http://127.0.0.1:{server.port + 1}/{path}")
    caught.value.close()


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        ("py 1+1", "command"),
        ("@force admin = say hi", "'force'"),
        ("@set me/x = 1", "'set'"),
        ("batchcode x", "command"),
    ],
)
def test_not_even_the_owner_has_evennias_power_tools(admin, line, missing):
    assert f"There is no {missing}" in admin.do(line)


def test_a_web_request_of_any_size_is_not_kept(server):
    connection = HTTPConnection("127.0.0.1", server.port + 1)
    connection.request("POST", "/profile/", b"x" * 10_000_000)
    with connection.getresponse() as response:
        assert response.status == 413 and b"too large" in response.read()
    connection.close()
