import re

import pytest
from django.apps import apps

from game import networks
from game.refusal import Refusal
from server import inputs
from server.web import logins
from tests.crawl import browser, whole_site
from tests.stage import PASSWORD
from tests.test_docs import examples
from world.characters import lookup
from world.core import ticker
from world.models import Ban, ConflictRow, Fact, Subject, Visit

pytestmark = pytest.mark.slow


def is_connected(player):
    return player.session.sessid in player.session.sessionhandler


def test_until_approved_a_character_talks_and_spars_and_reaches_neither_ledger_nor_site(game, ann, bob):
    game.admin.does("tune game.approval = on", "fact/add The trams stop at midnight.")
    zed = game.connect()
    assert "apply <" in zed.does(f"create Zed {PASSWORD}")
    zed.does("city", "chargen/quick bruiser", "desc me = Zed is tall.", "pub Hello.", "log/start Zed's day")
    zed.does("pose waves.", "log/stop", "attack Sergeant/social", "concede")
    ann.does("narrate A tram passes.")
    for line in (
        "narrate It rains.",
        "challenge Ann/social = No.",
        "cite Ann = 1",
        "subject/add Zed's Gang",
        "npc/create Zedling",
        "event/create Zed's party = tomorrow 20:00",
        "log/publish",
    ):
        assert "once staff have approved" in zed.cannot(line), line
    assert "not approved yet" in ann.cannot("attack Zed/social")
    assert "not approved yet" in ann.cannot("cite Zed = 1")
    assert "Zed" not in whole_site()
    subject = Subject.objects.get(name="Zed")
    assert {
        browser().get(each).status_code for each in (f"/characters/{zed.id}/", f"/subjects/{subject.pk}/")
    } == {404}

    zed.does("apply A docker.")
    assert "approve/read Zed" in game.admin.read() and "waiting for staff" in game.admin.does("approve")
    game.admin.does("approve/return Zed = Which dock?")
    assert "Which dock?" in zed.read() and "handed back" in zed.does("apply")
    zed.does("apply The east one.")
    assert "The east one." in game.admin.does("approve/read Zed")
    zed.cannot("approve Zed")
    game.admin.does("approve Zed = Welcome.")
    assert "Welcome." in zed.read() and "approved already" in game.admin.cannot("approve Ann")
    zed.does("narrate It rains.", "alts/new Yan", "switch Yan", "city", "chargen/quick")
    zed.cannot("narrate It snows.")
    assert "Zed is tall." in whole_site()
    game.admin.does("tune game.approval = off", "tune game.approval = on")
    zed.does("narrate It snows.")


def test_an_unapproved_character_cannot_help_in_a_real_conflict(game, ann, bob):
    game.admin.does("tune game.approval = on")
    zed = game.player("Zed", "city", "chargen/quick bruiser")
    ann.does("attack Bob/physical")
    assert "approved" in zed.cannot("support Bob = Brawler")
    assert "Zed" not in ann.does("conflict")


def test_invitations_and_staff_made_accounts_work_while_sign_ups_are_closed(game):
    game.admin.does("tune game.signups = off")
    first, second, third = (
        re.search(r"\w{4}-\w{4}-\w{4}", game.admin.does("account/invite Pal"))[0] for _ in range(3)
    )
    guest = game.connect()
    assert "invitation <code>" in guest.cannot(f"create Ann {PASSWORD}")
    guest.does(f"invitation {first.upper()}", f"create Ann {PASSWORD}")
    game.admin.does(f"account/uninvite {third}")
    assert first not in game.admin.does("account/invitations")
    form = {"name": "Bob", "password": PASSWORD}
    for code in ("", first, third):
        assert 'role="alert"' in browser().post("/signup/", {**form, "invitation": code}).text
    assert browser().post("/signup/", {**form, "invitation": second}).status_code == 302
    password = re.search(r"password (\S+)", game.admin.does("account/create Cy"))[1]
    game.connect().does(f"connect Cy {password}")
    assert password not in game.admin.does("audit cy")


def test_a_muted_player_reaches_only_staff_plays_out_a_conflict_and_is_freed_on_time(
    game, ann, bob, cy, roll
):
    game.admin.does("tune timer.support = 0")
    bob.does("pose waves.", "attack Ann/physical")
    game.admin.does("mute Bob for 10m = Cool off.")
    assert "Cool off." in bob.read() and "Cool off." in game.admin.does("mute")
    cy.read()
    for line in (
        "say Rude.",
        "ooc Rude.",
        "pose/edit waves = is Rude.",
        "pub Rude.",
        "page Cy admin = Rude.",
        "mail Cy = Rude/Rude.",
        "bbpost general = Rude/Rude.",
        "roll 1d6",
        "doing Rude.",
        "afk Rude.",
        "desc me = Rude.",
        "scene/start Rude",
    ):
        assert "muted you" in bob.cannot(line), line
    assert "Rude" not in cy.read()
    bob.does("page admin = Sorry.", "mail admin = Sorry/Truly.", "request Mute = Why?", "bid all")
    assert " wins" in roll("aaa", bob, ann)
    game.wait("10m")
    assert "mute has ended" in bob.read()
    bob.does("say Thanks.")
    game.admin.does("mute Bob = 1h", "unmute Bob")
    bob.does("say Again.")
    for line in ("mute Bob = Rude.", "mute Bob = 0", "mute Bob = 999999w", "mute admin = 1h"):
        game.admin.cannot(line)


@pytest.mark.parametrize("line", ["ban Bob = 3d", "ban Bob for 3 days = Spite."])
def test_a_ban_ends_by_itself_drops_what_was_pending_and_hides_a_profile(game, bob, line):
    bob.does("desc me = Vile.", "narrate Something vile.")
    page = f"/characters/{bob.id}/"
    assert "nothing was done" in game.admin.cannot("ban Bob = 3d, for spite")
    game.admin.does(line)
    game.wait("1d")
    assert "banned from this game for 2 days" in game.connect().cannot(f"connect Bob {PASSWORD}")
    assert not Fact.objects.exists() and "Vile." not in browser().get(page).text
    game.wait("2d")
    game.login("Bob")
    assert not Ban.objects.exists() and "Vile." in browser().get(page).text


@pytest.mark.parametrize(
    ("typed", "inside", "outside"),
    [
        ("203.0.113.7", "::ffff:203.0.113.7", "203.0.113.8"),
        ("::ffff:203.0.113.0/120", "203.0.113.200", "203.0.114.1"),
        ("203.0.113.9/24", "203.0.113.1", "2001:db8::1"),
        ("2001:DB8::1", "2001:db8::ffff%eth0", "2001:db8:0:1::1"),
        ("2001:db8::/32", "2001:db8:5::1", "unknown"),
    ],
)
def test_a_range_holds_its_addresses_in_any_spelling(typed, inside, outside):
    assert networks.holds(networks.parse(typed), inside) and not networks.holds(
        networks.parse(typed), outside
    )


@pytest.mark.parametrize("typed", ["0.0.0.0/0", "::/0", "::ffff:0:0/96", "203.0.113.*", "1.2.3.4/33"])
def test_a_range_that_is_malformed_or_huge_is_refused(typed):
    with pytest.raises(Refusal):
        networks.parse(typed)


def test_an_address_ban_shuts_every_door_but_not_on_staff(game, ann):
    troll, web = game.connect("2001:db8::1"), browser("2001:db8::2")
    troll.does(f"create Troll {PASSWORD}", "alts/new Imp")
    login = {"name": "Troll", "password": PASSWORD}
    web.post("/login/", login)
    game.connect("2001:db8::1").does(f"create Sock {PASSWORD}")
    seen = game.admin.does("account Troll")
    assert all(each in seen for each in ("Imp", "2001:db8::1", "2001:db8::2", "Sock"))
    assert "look Troll" in game.admin.does("audit look")
    assert "2001:db8::/64" in game.admin.does("ban/address Troll for 1w = Spam.")
    assert not is_connected(troll) and is_connected(ann)
    for line in (f"create Fresh {PASSWORD}", f"connect Troll {PASSWORD}"):
        assert "address is banned" in game.connect("2001:db8::3").cannot(line)
    assert web.post("/ticket/").json() == {"ticket": None}
    assert "address is banned" in web.post("/login/", login).text
    assert "address is banned" in web.post("/signup/", {**login, "name": "Fresh"}).text
    socket = game.connect("2001:db8::4")
    inputs.ticket(socket.session, logins.ticket(lookup.find("Troll")))
    assert not is_connected(socket)

    game.admin.does("ban/address 127.0.0.0/8 = Mine.", "role Ann = staff")
    assert is_connected(game.admin) and game.login("admin")
    for line in ("ban/address admin = Coup.", "account admin", "account/password admin", "purge admin"):
        ann.cannot(line)
    game.admin.does("unban/address 127.0.0.0/8")
    game.wait("1w")
    assert "No address" in game.admin.does("ban/address") and game.login("Troll")
    game.wait("30d")
    assert not Visit.objects.exists()


def test_staff_reset_a_password_in_play(game, ann):
    game.admin.cannot("account/password Ann = short")
    game.admin.does("account/password Ann = violet-door-77")
    assert not is_connected(ann)
    game.connect().cannot(f"connect Ann {PASSWORD}")
    game.connect().does("connect Ann violet-door-77")


def test_void_text_is_for_staff_alone_and_erased_text_is_stored_nowhere(game, ann, bob, cy, contest):
    game.admin.does("tune timer.support = 0")
    ann.does("log/start Heist")
    cy.does("home")
    contest("rrr", "narrate Grobnak " + "and so on, " * 40 + "to the end.")
    ann.does("log/stop", "log/publish")
    bob.does("log/publish")
    cy.does("appeal 1")
    game.admin.does("fact/lock 1")
    assert "Grobnak" in whole_site()
    game.admin.does("fact/void 1 = Vile.")
    assert "Grobnak" not in whole_site() and "Grobnak" in game.admin.does("fact 1")
    assert "Fact 1" not in browser().get("/facts/?q=grobnak&old").text
    for line in ("fact 1", "facts/all", "conflict 1", "log 1", "recap"):
        assert "Grobnak" not in ann.does(line), line
    assert "Grobnak" not in cy.does("conflict 2")
    ann.cannot("fact/erase 1")
    game.admin.does("fact/erase 1")
    for model in apps.get_app_config("world").get_models():
        assert "grobnak" not in str(list(model.objects.values())).lower(), model
    assert "Verified" in ann.does("verify 1")


def test_a_purge_shows_its_plan_and_then_leaves_no_word_of_theirs_on_the_site(
    game, ann, bob, contest, settled
):
    game.admin.does("tune timer.support = 0", "tune guard.pair = 0")
    ann.does("log/start Heist", "say Innocent words.")
    contest("aaa", "narrate Grobnak one.")
    settled(bob, "Grobnak two.")
    bob.does(
        "say Grobnak three.", "desc me = Grobnak four.", "subject/add Grobnaks", "npc/create Grobnakette"
    )
    bob.does(
        "event/create Grobnak five = tomorrow 20:00", "bbpost general = Grobnak/six", "pub Grobnak seven"
    )
    ann.does("log/stop", "log/publish")
    bob.does("log/publish", "narrate Grobnak eight.", "attack Ann/social")
    plan = game.admin.does("purge Bob")
    assert all(
        each in plan for each in ("1 pending narration", "1 open conflict", "1 fact", "purge/confirm Bob")
    )
    assert is_connected(bob) and "Grobnak two" in whole_site()
    game.admin.cannot("purge/confirm Bo = Spam.")
    game.admin.does("purge/confirm Bob = Spam.")
    game.wait("1d")
    site = whole_site()
    assert "Grobnak" not in site and "Innocent words." in site and "The vault is open." in site
    assert not is_connected(bob) and not ConflictRow.objects.filter(is_open=True).exists()
    for line in ("bb general", "recap", "conflict 1", "fact 1", "events", "finger Bob"):
        assert "Grobnak" not in ann(line), line


def test_tuning_a_rate_first_recovers_everything_that_was_due(game, ann, bob, roll, monkeypatch):
    game.admin.does("tune timer.support = 0")
    ann.does("attack Bob/physical", "bid all")
    bob.does("bid all")
    roll("ara" * 3, ann, bob)
    game.wait("1h")
    assert ann.traits("resting") or bob.traits("resting") or bob.traits("lost")
    monkeypatch.setattr(ticker, "_BATCH", 0)
    game.time += 30 * 86400
    before = [each.sheet["traits"] for each in (ann, bob)]
    game.admin.does("tune rocket.recovery.trait = 300d")
    assert [each.sheet["traits"] for each in (ann, bob)] == before


def test_the_guide_runs(game):
    game.player("Troll")
    assert "Troll is purged" in game.admin.does(*examples("moderation.md"))
