"""Two telnet connections of one character, through restarts."""

import os
import signal


def test_each_connection_keeps_its_focus_through_a_reload_and_a_crash(own_server):
    server = own_server().start()
    bob, laptop = server.player("Bob"), server.player("Ann")
    phone, admin = server.login("Ann"), server.login("admin")
    laptop.do("scene/start The Vault")
    for restart in (lambda: admin.send("reload"), lambda: server.kill("server")):
        restart()
        for each in (laptop, phone, bob):
            each.expect("The game is back")
        assert "[Scene 1] Ann" in laptop.do("say A secret.")
        phone.send("say Aloud.")
        assert "secret" not in phone.expect("Aloud.") + bob.expect("Aloud.")
        assert "Aloud" not in laptop.sync()
        assert (laptop.state["Scenes"]["focus"], phone.state["Scenes"]["focus"]) == (1, None)

    os.kill(server.pid("server"), signal.SIGSTOP)
    phone.send("scene 1\r\n:tells a secret.\r\n" + "x" * 100_000)
    phone.expect("too long")  # the Portal's own answer, so it has passed on the first line
    server.kill("server")
    while "Not sent" not in phone.text and "Ann tells" not in phone.text:
        phone.receive(30)
    assert "restarted as your last command" in phone.text and "Not sent" in phone.text
    assert "secret" not in bob.sync()
