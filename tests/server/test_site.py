import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from server.site import Site
from server.web import logins
from tests.stage import PASSWORD
from world.characters import lookup
from world.models import SceneLog, Tuned

pytestmark = pytest.mark.slow

HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def web(game):
    return Client(headers={"host": "localhost"})


def log_in(web, name):
    assert web.post("/login/", {"name": name, "password": PASSWORD}).status_code == 302


def play_a_logged_scene(game, ann, bob):
    ann.does(
        f"log/start {HOSTILE}",
        f"desc me = {HOSTILE}",
        f"narrate {HOSTILE}",
        "ooc Whisper.",
        "page Bob = Whisper.",
        "mail Bob = Whisper.",
    )
    bob.does(f"challenge Ann/social = {HOSTILE}")
    ann.does("concede", "log/stop", "log/publish")
    bob.does("log/publish")
    fact, log = ann.conflict["fact"], SceneLog.objects.latest("id").pk
    return [
        "/",
        "/facts/",
        "/facts/?q=script",
        f"/facts/{fact}/",
        f"/conflicts/{ann.conflict['id']}/",
        f"/characters/{ann.id}/",
        "/logs/",
        f"/logs/{log}/",
    ]


@pytest.fixture
def pair(game):
    game.admin.does("tune guard.pair = 0")
    return [game.player(name, "city", "chargen/quick") for name in ("Ann", "Bob")]


def test_player_text_stays_text_under_a_strict_policy_and_private_text_is_nowhere(game, web, pair):
    for path in play_a_logged_scene(game, *pair):
        response = web.get(path)
        assert (
            escape(HOSTILE) in response.text
            and HOSTILE not in response.text
            and "Whisper" not in response.text
        ), path
        policy = response["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy


def test_the_queries_of_a_page_do_not_grow_with_its_rows(game, web, pair):
    def queries(paths):
        counts = []
        for path in [*paths, "/characters/", "/staff/"]:
            web.get(path)
            with CaptureQueriesContext(connection) as made:
                assert web.get(path).status_code == 200
            counts.append(len(made))
        return counts

    log_in(web, "admin")
    few = queries(play_a_logged_scene(game, *pair))
    for number in range(4):
        game.player(f"Extra{'abcd'[number]}")
        paths = play_a_logged_scene(game, *pair)
    assert queries(paths) == few


def test_an_open_conflict_and_an_unpublished_log_have_no_page(web, pair):
    ann, bob = pair
    ann.does("log/start Hush", "attack Bob/social")
    bob.does("pose ducks.")
    ann.does("log/stop", "log/publish")
    key = ann.conflict["id"]
    for path in (
        f"/conflicts/{key}/",
        f"/conflicts/{key}/record.json",
        f"/logs/{SceneLog.objects.get().pk}/",
    ):
        assert web.get(path).status_code == 404
    assert "Hush" not in web.get("/logs/").text + web.get(f"/characters/{ann.id}/").text
    ann.does("bid all", "ready")
    bob.does("ready")
    record = web.get(f"/conflicts/{key}/record.json").json()
    assert [record[each] for each in ("seed", "commitment", "rolls")] == [
        ann.conflict[each] for each in ("seed", "commitment", "rolls")
    ]


def test_the_ledger_is_paged_and_survives_odd_queries(game, web, pair):
    pair[0].does(*(f"narrate Lamp {number} is lit." for number in range(25)))
    game.wait("30m")
    first = web.get("/facts/?q=lamp")
    assert first.text.count("is lit") == 20
    assert web.get(f"/facts/?q=lamp&before={first.context['older']}").text.count("is lit") == 5
    for odd in (
        "/facts/?before=²",
        "/facts/?q=%00%25",
        f"/facts/?before={'9' * 30}",
        "/characters/?page=x&q=%00",
    ):
        assert web.get(odd).status_code == 200
    assert web.get(f"/facts/{'9' * 30}/").status_code == 404


def test_staff_tune_through_the_same_service_and_players_cannot(game, web, pair):
    assert web.get("/staff/").status_code == 302
    log_in(web, "Ann")
    assert web.post("/staff/", {"name": "clock.speed", "value": "9"}).status_code == 403
    log_in(web, "admin")
    assert "a number from 0" in web.post("/staff/", {"name": "clock.speed", "value": "nan"}).text
    assert not Tuned.objects.filter(name="clock.speed").exists()
    assert "from 1 to 9" in web.post("/staff/", {"name": "clock.speed", "value": "9"}, follow=True).text
    assert "from 1 to 9" in game.admin.does("tune/history")


def test_the_chart_counts_real_conflicts_by_kind_and_margin(game, web, pair):
    play_a_logged_scene(game, *pair)
    pair[0].does("attack Sergeant/social", "bid all", "ready")
    log_in(web, "admin")
    chart = web.get("/staff/").context["chart"]
    assert {kind: [each.count for each in bars] for kind, bars in chart.items()} == {
        "narrative": [0, 0, 0, 1]
    }
    assert "<td>1 of 1</td>" in web.get("/staff/").text


def test_a_setting_puts_the_whole_site_behind_login(game, web, pair):
    paths = [*play_a_logged_scene(game, *pair), "/help/", "/help/rocket/", "/characters/"]
    game.admin.does("tune web.private = on")
    assert {web.get(path).status_code for path in paths} == {302}
    log_in(web, "Ann")
    assert {web.get(path).status_code for path in paths} == {200}


def test_a_login_ends_with_a_new_password_or_a_ban_and_a_ticket_soon(game, web, pair):
    ticket = logins.ticket(lookup.find("Ann"))
    assert logins.redeem(ticket).name == "Ann" and logins.redeem(ticket + "x") is None
    game.wait("31s")
    assert logins.redeem(ticket) is None
    for name, player, line in (
        ("Ann", pair[0], f"password {PASSWORD} = new-secret-99"),
        ("Bob", game.admin, "ban Bob = Spite."),
    ):
        log_in(web, name)
        assert logins.redeem(web.post("/ticket/", {"name": "admin"}).json()["ticket"]).name == name
        player.does(line)
        assert web.post("/ticket/").json() == {"ticket": None}


def test_a_login_never_redirects_off_the_site(web):
    assert (
        web.post("/login/?next=//elsewhere.example/", {"name": "admin", "password": PASSWORD}).url == "/play/"
    )


def test_health_says_which_of_its_checks_failed(game, web, monkeypatch):
    game.expects_errors = True  # Django logs each 503
    assert web.get("/health").text == "The ticker has stopped.\n"  # these tests turn it by hand
    monkeypatch.setattr("typeclasses.ticker.is_turning", lambda: True)
    assert (web.get("/health").status_code, web.get("/health").text) == (200, "ok\n")
    monkeypatch.setattr("server.inputs.cmdhandler", lambda *_, **__: None)
    page = web.get("/health")
    assert (page.status_code, page.text) == (503, "The game does not answer commands.\n")


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://game.example.org:443", "https://game.example.org"),
        ("http://game.example.org:80", "http://game.example.org"),
        ("http://game.example.org:443", "http://game.example.org:443"),
        ("https://[::1]:8443", "https://[::1]:8443"),
    ],
)
def test_a_public_url_is_written_as_a_browser_writes_its_origin(tmp_path, typed, origin):
    site = Site(tmp_path, public_url=typed)
    assert site.public_url == origin
    assert origin.partition("//")[2].removesuffix(":443").removesuffix(":8443") in site.allowed_hosts
