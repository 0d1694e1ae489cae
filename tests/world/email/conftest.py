import pytest
from django.test import Client

from tests.e2e.harness import PATIENCE
from tests.smtp import MailServer, code_in, link_in
from tests.stage import PASSWORD
from world.characters.events import Wanted
from world.core.events import publish
from world.core.transactions import transaction
from world.email import sending

ADDRESS = "ann@example.org"


class Post(MailServer):
    """The game's mail server, and the steps that most tests share."""

    def __init__(self, game):
        super().__init__()
        self.game = game

    def after(self, duration="0"):
        """Let time pass, and return the emails that arrive."""
        self.game.wait(duration)
        while sending.sender.attempt:
            sending.sender.attempt.outcome.result(PATIENCE)
            self.game.tick()
        return [self.inbox.get() for _ in range(self.inbox.qsize())]

    def offer(self, player, address=ADDRESS):
        player.does(f"email {address} = {PASSWORD}")
        (message,) = self.after()
        return message

    def reset_link(self):
        self.game.connect().does("forgot Ann")
        (message,) = self.after()
        return link_in(message)

    def want(self, character, why="move", scene=7):
        with self.game.committing(), transaction():
            publish(Wanted(character, why, scene))


@pytest.fixture
def post(game, settings, monkeypatch):
    post = Post(game).start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", post.port
    settings.DEFAULT_FROM_EMAIL, settings.SAYSO_WEB_URL = "game@example.org", "http://localhost"
    monkeypatch.setattr(sending.sender, "attempt", None)
    monkeypatch.setattr(sending.sender, "not_before", 0)
    yield post
    post.stop()


@pytest.fixture
def ann(game, post):
    """She has a confirmed address."""
    ann = game.player("Ann")
    ann.does(f"email/confirm {code_in(post.offer(ann))}")
    return ann


@pytest.fixture
def away(ann):
    """Ann's number, once she has left."""
    character = ann.id
    ann.leave()
    return character


@pytest.fixture
def web(game):
    return Client(headers={"host": "localhost"})
