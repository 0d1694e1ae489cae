"""Starting and stopping, as an operator meets them."""

import os
import signal
import socket

import pytest

from tests.e2e.harness import Server, free_ports, run


def test_the_first_start_asks_nothing_shows_progress_and_stops_cleanly(first_start):
    printed = "".join(first_start.printed)
    for part in (
        "Creating the database",
        "starter world",
        "account 'admin'",
        f"telnet 127.0.0.1 {first_start.port}",
    ):
        assert part in printed
    assert first_start.status == 0
    assert "Traceback" not in first_start.log()


def test_with_no_password_given_a_random_one_is_shown_once_and_never_logged(tmp_path):
    server = Server(tmp_path, env={"SAYSO_ADMIN_PASSWORD": None})
    try:
        password = "".join(server.start().printed).partition("the password ")[2].split()[0]
        client = server.connect()
        client.send(f"connect admin {password}")
        client.expect("Here: admin")
    finally:
        assert server.stop(signal.SIGTERM) == 0
    client.expect("shutting down")
    assert password not in server.log()


@pytest.mark.parametrize("offset", [0, 4])
def test_a_busy_port_gets_one_clear_line(tmp_path, offset):
    port = free_ports()
    with socket.create_server(("127.0.0.1", port + offset)):
        status, output = run("--data", tmp_path, "--port", port)
    assert (status, output.count("\n")) == (1, 1)
    assert f"port {port + offset}" in output and "--port" in output


def test_a_data_folder_in_use_gets_one_clear_line(server):
    status, output = run("--data", server.data, "--port", free_ports())
    assert (status, output.count("\n")) == (1, 1)
    assert "in use" in output


def test_an_unwritable_data_folder_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    status, output = run("--data", tmp_path / "file" / "data")
    assert (status, output.count("\n")) == (1, 1)
    assert "Cannot write" in output


def test_every_port_is_bound_to_loopback_alone(server):
    for port in range(server.port, server.port + 5):
        socket.create_connection(("127.0.0.1", port)).close()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", port))


def test_the_secret_key_is_private(first_start):
    assert os.stat(first_start.data / "secret-key").st_mode & 0o077 == 0
