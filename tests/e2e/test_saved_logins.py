"""Mudlet's two ways of sending a saved login, and BeipMU's width."""

import json

from tests.e2e.harness import GMCP, PASSWORD


def test_a_name_and_a_password_on_two_lines_log_in(server, fresh):
    server.player(name := f"{fresh('Mary')} Jane").close()
    client = server.connect()
    for line in (name, "not the password", name, PASSWORD):
        client.send(line)
    assert "do not match" in (said := client.expect("Here:")) and PASSWORD not in said


def test_a_login_by_gmcp_is_asked_for_and_answered(server, fresh):
    server.player(name := fresh("Mud")).close()
    client = server.connect()
    client.subnegotiate(GMCP, b'Core.Supports.Set [ "Char 1", "Char.Login 1" ]')
    assert client.until(lambda: client.state.get("Char.Login.Default")) == {"type": ["password-credentials"]}

    def result_of(**credentials):
        client.subnegotiate(GMCP, b"Char.Login.Credentials " + json.dumps(credentials).encode())
        return client.until(lambda: client.state.pop("Char.Login.Result", None))

    client.subnegotiate(GMCP, b"Char.Login.Credentials {}")
    assert "do not match" in result_of(account=name, password="not the password")["message"]
    assert result_of(account=name, password=PASSWORD) == {"success": True}
    client.subnegotiate(
        GMCP, b"Char.Login.Credentials " + json.dumps({"account": name, "password": PASSWORD}).encode()
    )
    said = client.sync()
    assert "Here:" in said and PASSWORD not in said and "Char.Login.Result" not in client.state


def test_beipmu_is_left_to_wrap_its_own_lines(server, fresh):
    client = server.player(fresh("Beip"), width=40, terminals=["Beip", "Beip"])
    assert "word " * 30 in client.do(f"say {'word ' * 31}")


def test_a_login_that_is_sent_twice_poses_no_password_and_any_name_and_password_will_do(server, fresh):
    for name, password in (
        (f"Con {fresh('Murphy')}", ":Tr0ub4dor-x9"),
        (fresh("Cre"), "create something wonderful9"),
    ):
        (first := server.connect()).send(f'create "{name}" {password}')
        first.expect("Here:")
        client = server.connect()
        for line in (name, password) * 2:
            client.send(line)
        said = client.expect("logged in already") + first.sync()
        assert "Here:" in said and password[-9:] not in said
