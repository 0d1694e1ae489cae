"""0.2.0 kept its emails and its posts in two tables."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tests.e2e.harness import PATIENCE, Server
from tests.smtp import MailServer


class Discord(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.got.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["content"])
        self.send_response(204)
        self.end_headers()


@pytest.mark.slow
def test_what_waited_in_0_2_0_is_sent_after_the_upgrade(tmp_path):
    data = shutil.copytree(Path(__file__).parents[1] / "releases" / "0.2.0", tmp_path / "data")
    with closing(sqlite3.connect(data / "sayso.sqlite3")) as stored, stored:
        stored.execute(
            "INSERT INTO world_outgoingemail (account, kind, address, character, due, tries, deferrals) "
            "SELECT account, 'removed', 'bob@example.org', character, 1, 3, 1 FROM world_profile WHERE name = 'Bob'"
        )
        stored.executemany(
            "INSERT INTO world_webhookpost (kind, source, text, made) VALUES (?, ?, ?, ?)",
            [("fact", 1, "", time.time()), ("announcement", None, "admin: Gates close.", time.time())],
        )
        stored.execute("UPDATE world_clockrow SET seen = ?", [time.time()])  # as if it had only just stopped
    with HTTPServer(("127.0.0.1", 0), Discord) as discord:
        discord.got, discord.timeout, post = [], PATIENCE, MailServer().start()
        env = {
            "SAYSO_EMAIL_URL": f"smtp://127.0.0.1:{post.port}",
            "SAYSO_EMAIL_FROM": "game@example.org",
            "SAYSO_WEBHOOK_URL": f"http://127.0.0.1:{discord.server_port}/hook",
        }
        server = Server(data, env=env)
        try:
            server.start()
            email = post.next()
            for _ in range(2):
                discord.handle_request()
        finally:
            server.stop()
            post.stop()
    assert email.recipients == ["bob@example.org"] and "Bob's address was removed" in email["Subject"]
    fact, announcement = discord.got
    assert "**Fact 1**" in fact and "admin: Gates close." in announcement
