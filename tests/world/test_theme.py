import datetime
import re

import pytest
from django.test import Client

from commands.manual import index, pages
from commands.manual.entries import HelpEntry
from game import clock as game_clock
from game.text import prose
from game.theme import as_typed
from server.web.views import theme as theme_files
from tests.test_docs import examples
from world.core import clock
from world.models import Partner, StoredTemplate

RENAME = "tune rocket.attributes = Vigour, Poise, Guile, Learning, Craft, Occult"
ORIGINALS = re.compile("physical|social|stealth|intellectual|mechanical|technological", re.IGNORECASE)


@pytest.fixture
def web(game, monkeypatch):
    monkeypatch.setattr("server.web.views.manual.on_reactor", lambda call: call())
    return Client(headers={"host": "localhost"})


def steps():
    numbered = re.findall(r"^\d+\. .*", pages.find("start").source, re.MULTILINE)
    return [each for line in numbered for each in re.findall("`([^`]+)`", line) if each != "home"]


def test_the_guide_runs_and_news_is_shown_once(game):
    ann = game.player("Ann")
    ann.cannot("news/post Mine = No.")
    ann.leave()
    game.admin.does(*examples("theme.md"))
    ann = game.login("Ann")
    assert "Board by eight." in ann.greeting
    assert "unread post" not in ann.greeting
    assert "Be kind. No real names." in ann.does("policy")
    ann.leave()
    ann = game.login("Ann")
    assert "Board by eight." not in ann.greeting
    assert "Board by eight." in ann.does("news")


def test_a_page_is_replaced_harmlessly_and_comes_back(game, web):
    text = "<script>x</script> [a](javascript:alert(1)) ![far](https://e.example/a.png) ![near](/theme/a.png)"
    for stranger in (game.player("Ann"), game.connect()):
        stranger.cannot("help/set dice = Mine.")
    game.admin.cannot("help/set two words = Text.")
    assert "<script>x</script>" in game.admin.does(f"help/set Dice = {text}", "help dice")
    html = web.get("/help/dice/").content.decode()
    assert "<h1>Dice</h1>" in html and '<img src="/theme/a.png"' in html
    assert not re.search('<script>x|href="javascript|e.example', html)
    game.admin.does("help/remove dice")
    assert "<script>" not in game.admin.does("help dice")
    game.admin.cannot("help/remove dice")


@pytest.mark.parametrize("text", ["a\n\n\tb", "50%r of 5%", "See https://e.example/%b0\n\nNext"])
def test_a_pages_source_can_be_typed_again(text):
    assert prose(as_typed(text)) == text


def test_a_ruleset_that_is_off_is_not_listed(game, web):
    game.admin.does("tune feegle.enabled = off")
    for shown in (game.admin.does("help all"), game.admin.does("help start")):
        assert not re.search("feegle|wailey", shown, re.IGNORECASE)
    html = web.get("/help/").content.decode()
    assert "/help/feegle/" not in html and "<code>wailey</code>" not in html and "/help/office/" in html


def test_the_calendar(game):
    assert clock.today() == game_clock.Day(0, 1)
    for typed in ("Monday 13 April 1926", "31 April 1926", "4/13/1926", "13 Ju 1926", "1926-13-01"):
        game.admin.cannot(f"tune clock.calendar = {typed}")
    assert "Tuesday 13 April 1926, 09:" in game.admin.does("tune clock.calendar = April 13th, 1926", "time")
    assert game.admin.state["clock"]["first_day"] == "1926-04-13"
    for days in (17, 18, 262, 263, 687, 688, 146_096, 146_097, 400_000):
        real = datetime.date(1926, 4, 13) + datetime.timedelta(days)
        assert game_clock.day_of(days * game_clock.DAY) == game_clock.Day(
            real.weekday(), real.day, real.month, real.year
        )
    assert "day 1, " in game.admin.does("tune clock.calendar = none", "time")


def test_attributes_are_read_by_their_display_names_and_typed_by_either(game):
    for names in ("Aa, Bb", "Aa Aa Cc Dd Ee Ff", "Social Bb Cc Dd Ee Ff", "A/a Bb Cc Dd Ee Ff"):
        game.admin.cannot(f"tune rocket.attributes = {names}")
    game.admin.does(RENAME)
    ann, bob = (game.player(name, "city", "chargen/quick grifter") for name in ("Ann", "Bob"))
    seen = [ann.does(each) for each in ("chargen", "chargen/set vigour = Aa, Bb", "look", "help challenge")]
    seen += [ann.cannot(each) for each in ("attack Bob", "attack Bob/x", "chargen/set x = y")]
    seen += [ann.does("help rocket"), ann.does("retrain Cold Reader = occult")]
    assert "A Social call." in bob.does("narrate A Social call.")
    seen += [ann.does("challenge Bob poise = No.").replace("A Social call.", ""), bob.does("counter stealth")]
    seen += [ann.does("agree"), ann.cannot("bid Silver Tongue"), ann.does("bid all", "sheet")]
    assert not ORIGINALS.findall("\n".join(seen))
    assert ann.conflict["attribute"] == "stealth" and "Guile" in ann.conflict["title"]
    assert ann.state["room"]["attribute_names"]["social"] == "Poise"
    assert ann.sheet["attribute_names"][ann.sheet["traits"][0]["attribute"]] == "Vigour"


def test_hidden_templates_are_never_offered_or_dealt(game):
    admin, ann = game.admin, game.player("Ann", "city")
    StoredTemplate.objects.all().delete()
    assert "no template to offer" in admin.cannot("template/hide all")
    assert "bruiser" in ann.does("chargen")
    admin.does(
        "template/copy Steward = burglar",
        "template/set steward = blurb: Has every key. | phys: Tall, Spry, Tray",
    )
    admin.cannot("template/set steward = social: Aa, Aa")
    admin.does("template/hide all")
    assert not re.search(
        "bruiser|burglar|Grappling", ann.does("chargen") + ann.cannot("chargen/quick grifter")
    )
    assert "Spry" in ann.does("chargen/quick")
    assert " wins" in game.player("Eve").does(*steps())
    assert "no template to offer" in admin.cannot("template/remove steward")
    admin.does("template/show hacker", "template/copy office/clerk = office/joker", "template/remove steward")
    admin.cannot("template/set office/clerk = charm: 5")
    assert "Code Poet" in ann.does("chargen/replace")  # her sheet's template is gone


@pytest.mark.parametrize("off", [(), ("rocket",), ("rocket", "office")])
def test_the_tutorial_plays_a_bout_in_whichever_game_is_on(game, off):
    game.admin.does(RENAME, *(f"tune {each}.enabled = off" for each in off))
    eve = game.player("Eve")
    eve.does(*steps())
    assert eve.conflict["sparring"] and eve.conflict["rolls"] and eve.conflict["ruleset"] not in off


def test_the_tutorial_follows_the_world(game):
    Partner.objects.all().delete()
    assert "no sparring partner" in game.admin.does("help start")
    game.admin.does(
        "city", "dig The *Hold* = down,up", "down", "ruleset here = rocket", "partner/add Old Tom = hacker"
    )
    assert "The *Hold*" in game.admin.does("help start")
    assert " wins" in game.player("Eve").does(*steps())
    game.admin.does(*(f"tune {each}.enabled = off" for each in ("rocket", "office", "feegle")))
    assert "only talk" in game.admin.does("help start")
    assert "Ask the purser." in game.admin.does("help/set start = Ask the purser.", "help start")


def test_no_help_names_the_starter_world(game):
    texts = {name: page.source for name, page in pages.pages().items() if name != "start"}
    texts |= {each.key: repr(HelpEntry.of(each)) for each in index.commands()}
    starter = r"Gantry|Pike|Meridian|Pell|Dougal|`(?:city|chalk)`|grifter|burglar|rocketeer|detective|Scanner"
    assert not {name: found for name, text in texts.items() if (found := re.findall(starter, text))}


def test_a_stylesheet_and_a_logo_restyle_even_a_private_site(game, web, tmp_path, monkeypatch):
    monkeypatch.setattr(theme_files, "_FOLDER", tmp_path)
    assert b"/theme/" not in web.get("/help/start/").content.replace(b"/help/theme/", b"")
    for name in ("theme.css", "logo.svg", "notes.txt"):
        (tmp_path / name).write_text("/* */")
    game.admin.does("tune web.private = on")
    html = web.get("/login/").content.decode()
    assert 'href="/theme/theme.css"' in html and '<img src="/theme/logo.svg"' in html
    sheet = web.get("/theme/theme.css")
    assert sheet["Content-Type"] == "text/css" and "default-src 'none'" in sheet["Content-Security-Policy"]
    assert b"".join(sheet.streaming_content) == b"/* */"
    game.admin.does("tune web.private = off")
    assert [web.get(f"/theme/{each}").status_code for each in ("notes.txt", "no.png", "..")] == [404] * 3


def test_a_private_site_shows_strangers_only_the_files_of_its_login_page(game, web, tmp_path, monkeypatch):
    monkeypatch.setattr(theme_files, "_FOLDER", tmp_path)
    files = {
        "theme.css": '@import "more.css";',
        "more.css": "url(/theme/waves.png)",
        "waves.png": "",
        "map.png": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert web.get("/theme/map.png").status_code == 200
    game.admin.does("tune web.private = on")
    assert [web.get(f"/theme/{name}").status_code for name in files] == [200, 200, 200, 302]
