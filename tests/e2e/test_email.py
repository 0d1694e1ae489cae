from urllib.request import ProxyHandler, build_opener

from tests.e2e.harness import PASSWORD, PATIENCE, run
from tests.smtp import MailServer, code_in, link_in

BECKON = """
from commands.base import Command
from world.characters import lookup
from world.characters.events import Wanted
from world.core.events import publish


class CmdBeckon(Command):
    key = "beckon"

    def run(self):
        publish(Wanted(lookup.find(self.text).id, "move", 7))


def register(app):
    app.command(CmdBeckon)
"""


def test_a_malformed_url_stops_the_start_with_one_line(tmp_path):
    status, output = run("--data", tmp_path / "data", env={"SAYSO_EMAIL_URL": "127.0.0.1:2525"})
    assert status == 1 and output.startswith("SAYSO_EMAIL_URL must") and output.count("\n") == 1


def test_an_email_outlives_a_dead_mail_server_and_a_killed_game(own_server):
    post, server = MailServer(), own_server()
    server.env = server.env | {"SAYSO_EMAIL_URL": f"smtp://127.0.0.1:{post.port}"}
    (server.data / "plugins").mkdir(exist_ok=True)
    (server.data / "plugins" / "beckon.py").write_text(BECKON)
    try:
        ann, admin = server.start().player("Ann"), server.login("admin")
        assert "on its way" in ann.do(f"email ann@example.org = {PASSWORD}")
        admin.do("tune email.delay = 0")
        server.kill("server")
        server.wait_for("running again")
        post.start()
        ann.expect("The game is back")
        assert "is confirmed" in ann.do(f"email/confirm {code_in(post.next())}")
        ann.close()
        admin.expect("Ann has disconnected")
        admin.do("beckon Ann")
        message = post.next()
        assert f"http://127.0.0.1:{server.port + 1}/play/" in message.text
        browser = build_opener(ProxyHandler({}))
        with browser.open(link_in(message), b"List-Unsubscribe=One-Click", PATIENCE) as page:
            assert b"have stopped" in page.read()
        assert " off " in server.login("Ann").do("email")
    finally:
        server.hang_up()
        post.stop()
    assert not any(each in server.log() for each in ("example.org", "token=", "Traceback"))
