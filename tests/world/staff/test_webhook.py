import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from server import webhook_url
from server.site import Problem
from tests.e2e.harness import PATIENCE
from tests.stage import PASSWORD
from world.email import sending as email
from world.models import Outgoing
from world.staff.webhook.sending import sender

SECRET = "/api/webhooks/1/the-secret"


@pytest.fixture
def discord(game, monkeypatch):
    """A stand-in on loopback. It keeps what it is sent, and gives its scripted answers and then 204s."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            assert self.path == f"{SECRET}?wait=true"
            server.got.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            status, headers, body = server.answers.pop(0) if server.answers else (204, {}, b"")
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *ignored):
            pass

    def after(duration):
        """Let time pass and any post be answered. Returns how many have been received."""
        game.wait(duration)
        if sender.attempt:
            sender.attempt.outcome.result(10)
            game.tick()
        return len(server.got)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.got, server.answers, server.after = [], [], after
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}{SECRET}"
        for name, value in {
            "url": url,
            "site": "http://localhost",
            "attempt": None,
            "not_before": 0,
            "advice": "",
            "_given": frozenset(),
        }.items():
            monkeypatch.setattr(sender, name, value)
        yield server
        server.shutdown()


def test_facts_events_and_announcements_are_posted_in_order_within_the_limit_and_mention_nobody(
    game, ann, discord
):
    ann.does("narrate @everyone and <@123> see [this](x) " + "*🎲" * 1500)
    assert discord.after("30m") == 1
    game.admin.does(
        "fact/add A slur.", "fact/erase 2", "announce Gates close.", "bbpost announcements = Rules/Be kind."
    )
    ann.does("event/create Masque = tomorrow 20:00", "pose waves.", "bbpost general = Hi/Not news.")
    assert [discord.after("2s") for _ in range(6)][-1] == 4
    fact, announcement, news, event = (each["content"] for each in discord.got)
    assert 1900 < len(fact.encode("utf-16-le")) // 2 <= 2000 and fact.endswith("/facts/1/>")
    assert not any(each in fact for each in ("@everyone", "<@123>", "[this]"))
    assert "admin: Gates close." in announcement and "Be kind." in news and "Masque" in event
    assert all(each["allowed_mentions"] == {"parse": []} for each in discord.got)


def test_it_waits_as_discord_asks_tries_again_and_stops_for_a_deleted_webhook(game, discord, caplog):
    discord.answers += [
        (429, {}, b'{"retry_after": 20.5}'),
        (204, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 10}, b""),
        (500, {}, b""),
        (400, {}, b""),
        (404, {}, b""),
    ]
    game.admin.does(*(f"announce {number}" for number in range(4)))
    waits = ("1s", "20s", "1s", "9s", "1s", "4s", "1s", "2s", "1h")
    assert [discord.after(each) for each in waits] == [1, 1, 2, 2, 3, 3, 4, 5, 5]
    assert [each["content"][-1] for each in discord.got] == list("00112")
    game.admin.does("announce Unheard.")
    assert not Outgoing.objects.exists()
    assert "HTTP 404" in caplog.text and "the-secret" not in caplog.text


def test_a_link_is_posted_as_it_was_typed(game, discord):
    game.admin.does("announce See https://example.org/a_b#c~d, or [*this*](https://example.org/@e).")
    discord.after("1s")
    assert discord.got[0]["content"].endswith(
        r"See <https://example.org/a_b#c~d>, or \[\*this\*\](<https://example.org/@e>)."
    )


def test_a_forum_channel_gets_a_thread_for_each_post(game, discord):
    discord.answers += [(400, {}, b'{"message": "Needs a thread_name or thread_id", "code": 220001}')]
    game.admin.does("announce Gates close.")
    assert discord.after("1s") == 2 and not Outgoing.objects.exists()
    assert discord.got[1]["thread_name"] == "Announcement from admin: Gates close."


@pytest.mark.parametrize("status", [401, 403])
def test_a_refusal_keeps_the_queue_and_is_told_to_staff_once(game, discord, status):
    discord.answers += [(status, {}, b"error code: 1010")] * 2
    game.admin.does("announce One.", "announce Two.")
    assert [discord.after("1m") for _ in range(4)] == [1, 2, 3, 4]
    assert [each["content"][-4:] for each in discord.got[2:]] == ["One.", "Two."]
    assert game.admin.read().count(f"HTTP {status}") == 1


def test_a_silent_mail_server_holds_up_no_post(game, ann, discord, settings, monkeypatch):
    monkeypatch.setattr(email.sender, "attempt", None)
    monkeypatch.setattr(email.sender, "not_before", 0)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        ann.does(f"email ann@example.org = {PASSWORD}")
        game.tick()
        with silent.accept()[0]:
            game.admin.does("announce Gates close.")
            assert discord.after("1s") == 1 and not email.sender.attempt.outcome.done()


def test_without_a_url_nothing_is_kept_and_a_malformed_one_is_refused_unquoted(game, monkeypatch):
    game.admin.does("announce Hello.")
    assert not Outgoing.objects.exists()
    for url in ("127.0.0.1/the-secret", "ftp://127.0.0.1/the-secret", "http://127.0.0.1:x/the-secret"):
        monkeypatch.setenv("SAYSO_WEBHOOK_URL", url)
        with pytest.raises(Problem) as problem:
            webhook_url.read()
        assert "the-secret" not in str(problem.value)


def test_a_private_game_posts_nothing_unless_its_channel_is_private_too(game, ann, discord):
    game.admin.does("announce Waiting already.")
    assert "webhook.private" in game.admin.does("tune web.private = on")
    game.admin.does("fact/add The duke is a wolf.", "announce Hush.", "bbpost announcements = Rules/Be kind.")
    ann.does("event/create Masque = tomorrow 20:00")
    assert discord.after("1m") == 0 and not Outgoing.objects.exists()
    game.admin.does("tune webhook.private = on", "announce Among friends.")
    assert discord.after("1m") == 1 and "Among friends." in discord.got[0]["content"]
