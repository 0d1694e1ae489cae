import evennia
import pytest
from django.conf import settings
from django.db import OperationalError
from django.test import Client

from server import inputs
from tests.stage import PASSWORD
from world.models import BrowserLogin, Profile
from world.presence import accounts, logins
from world.stage import accounts as stage

ANN = {"name": "Ann", "password": PASSWORD}


class Browser(Client):
    def __init__(self, game, **options):
        super().__init__(headers={"host": "localhost"}, **options)
        self.game = game

    def post(self, *args, **options):
        with self.game.committing():
            return super().post(*args, **options)

    def log_in(self):
        assert self.post("/login/", ANN).status_code == 302
        return self

    def ticket(self):
        return self.post("/ticket/").json()["ticket"]

    def tab(self, ticket=None):
        tab, ticket = self.game.connect(), ticket or self.ticket()
        with self.game.committing():
            inputs.ticket(tab.session, ticket)
        return tab

    def copy(self):
        other = Browser(self.game)
        other.cookies[settings.SESSION_COOKIE_NAME] = self.cookies[settings.SESSION_COOKIE_NAME].value
        return other


def connected(*players):
    return [each.session.sessid in evennia.SESSION_HANDLER for each in players]


@pytest.fixture
def telnet(game):
    return game.player("Ann")


@pytest.fixture
def web(game, telnet):
    return Browser(game).log_in()


def test_logging_out_ends_that_browsers_tabs_cookie_and_tickets_and_nothing_else(game, telnet, web):
    phone = Browser(game).log_in()
    tabs, copy, unspent = (web.tab(), web.tab(), phone.tab(), telnet), web.copy(), web.ticket()
    assert copy.ticket()
    web.post("/logout/")
    assert connected(*tabs, web.tab(unspent)) == [False, False, True, True, False]
    assert copy.ticket() is None and phone.ticket()
    assert "You have logged out." in web.get("/play/").text


@pytest.mark.parametrize("way", ["telnet", "browser", "staff", "shell", "ban"])
def test_a_new_password_or_a_ban_ends_every_login_for_good(game, telnet, web, way):
    tab, second, unspent = web.tab(), game.login("Ann"), web.ticket()
    if way == "shell":
        stage.set_password_hash(telnet.session.uid, accounts.hash_password("new-secret-99"))
    elif way == "staff":
        game.admin.does("account/password Ann")
    elif way == "ban":
        game.admin.does("ban Ann = Spite.")
        assert "Spite." in web.get("/play/").text
        game.admin.does("unban Ann")
    else:
        (tab if way == "browser" else telnet).does(f"password {PASSWORD} = new-secret-99")
        assert connected(second) == [False]
    game.wait("6s")
    assert connected(telnet, second, tab, web.tab(unspent)) == [way == "telnet", False, False, False]
    assert web.ticket() is None
    assert ("password has been changed" in web.get("/play/").text) == (way != "ban")


def test_logins_are_capped_and_run_out(game, web, monkeypatch):
    monkeypatch.setattr(logins, "MOST_BROWSERS", 2)
    oldest, kept = web.tab(), [Browser(game).log_in().tab() for _ in range(2)]
    assert connected(oldest, *kept) == [False, True, True] and web.ticket() is None
    game.wait("31d")
    assert connected(*kept) == [False, False] and not BrowserLogin.objects.exists()


def test_with_no_way_to_save_a_login_says_so_and_a_logout_still_holds(game, web, monkeypatch):
    def locked(*args, **options):
        raise OperationalError("database is locked")

    tab, copy = web.tab(), web.copy()
    with monkeypatch.context() as patch:
        patch.setattr(BrowserLogin, "save", locked)
        patch.setattr(logins, "transaction", locked)
        assert "cannot save just now" in Browser(game).post("/login/", ANN).text
        web.post("/logout/")
    assert connected(tab) == [False] and copy.ticket() is None
    game.wait("2m")
    assert not BrowserLogin.objects.exists()


def test_a_stale_form_explains_itself(game, telnet):
    web = Browser(game, enforce_csrf_checks=True)
    old = {"csrfmiddlewaretoken": str(web.get("/login/").context["csrf_token"])}
    assert web.post("/logout/", follow=True).redirect_chain[-1] == ("/", 302)
    assert "Enter the password again" in web.post("/login/", ANN).text
    assert [web.post("/login/", ANN | old).url for _ in range(2)] == ["/play/"] * 2
    assert "Nothing was changed" in web.post("/staff/", old).text
    asked = web.post("/logout/", old, follow=True)
    assert "Log out Ann" in asked.text and BrowserLogin.objects.exists()
    web.post("/logout/", {"csrfmiddlewaretoken": str(asked.context["csrf_token"])})
    assert not BrowserLogin.objects.exists()


def test_a_sign_up_that_is_sent_twice_makes_one_account_and_plays(game):
    assert [Browser(game).post("/signup/", ANN).url for _ in range(2)] == ["/play/"] * 2
    assert Profile.objects.filter(name="Ann").count() == 1
    assert "taken" in Browser(game).post("/signup/", ANN | {"password": "someone-else-7"}).text


NEW = "quiet-harbour-77"


def test_the_password_form_keeps_this_browser_in_and_logs_out_the_rest(game, telnet):
    browser, other = Browser(game).log_in(), Browser(game).log_in()
    stolen = browser.copy()
    assert b"/password/" in browser.get("/profile/").content
    page = browser.post("/password/", {"old": PASSWORD, "new": NEW, "again": NEW}, follow=True)
    assert b"Your password is changed" in page.content
    assert browser.ticket() and not other.ticket() and not stolen.ticket() and connected(telnet) == [False]
    game.connect().does(f"connect Ann {NEW}")
    assert other.get("/password/").url == "/login/?next=/password/"


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ({"old": "not-the-password"}, "not your present password"),
        ({"again": "quiet-harbour-78"}, "differ"),
        ({"new": "short", "again": "short"}, "too short"),
        ({"old": ""}, "required"),
    ],
)
def test_the_password_form_says_what_is_wrong_and_repeats_no_password(game, telnet, given, problem):
    fields = {"old": PASSWORD, "new": NEW, "again": NEW, **given}
    page = Browser(game).log_in().post("/password/", fields).content.decode()
    assert problem in page and PASSWORD not in page and NEW not in page
    assert connected(telnet) == [True]
    game.login("Ann")


def test_the_password_form_slows_guesses(game, telnet):
    browser = Browser(game).log_in()
    pages = [browser.post("/password/", {"old": "a-wrong-guess", "new": NEW, "again": NEW}) for _ in range(4)]
    assert b"Too many wrong passwords" in pages[-1].content
