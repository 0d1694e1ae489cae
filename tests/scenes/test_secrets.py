"""Secrets: what is made in a private scene stays there until someone with the right chooses otherwise."""

import pytest

from tests.crawl import browser, logged_in, whole_site
from tests.scenes.conftest import listed
from world.models import ConflictRow, Fact, Outgoing, Subject
from world.staff.webhook.sending import sender

pytestmark = pytest.mark.slow

MURDER = "Ann poisons the Grobnak, and Cy never notices."


@pytest.fixture
def secret(game, start, ann, bob, cy):
    """Ann has narrated secret 1, in private scene 1 with Bob."""
    start(ann, bob)
    ann.does(f"narrate {MURDER}")
    game.wait("30m")


def everything_that_cy_can_ask(cy):
    seen = cy.read() + str(cy.state)
    for line in (
        "facts",
        "facts/all grobnak",
        "facts/secret",
        "facts/check Ann poisons the Grobnak.",
        "about Ann",
    ):
        seen += cy.does(line).replace("grobnak", "")
    return seen + cy.does("veto") + cy.does("questions") + cy.does("history Ann") + cy.does("subjects")


def test_a_private_scenes_fact_is_known_to_its_members_and_nobody_else(
    game, start, ann, bob, cy, monkeypatch
):
    monkeypatch.setattr(sender, "url", "http://127.0.0.1:9/")
    monkeypatch.setattr(sender, "not_before", float("inf"))
    cy.does("subject/watch Ann")
    start(ann, bob)
    ann.does(f"narrate {MURDER}")
    assert "a secret of this scene" in str(ann.last)
    game.wait("30m")
    assert "Grobnak" not in everything_that_cy_can_ask(cy) + whole_site()
    assert not Outgoing.objects.exists()
    for reader in (cy, game.admin):
        assert reader.cannot("fact 1") == reader.cannot("fact 2").replace("fact 2", "fact 1")
    for member in (ann, bob):
        assert all(MURDER in member.does(line) for line in ("fact 1", "facts poison", "facts/secret"))
        assert member.state["fact"]["secret"] is True
    assert "Grobnak" in logged_in("Bob").get("/facts/1/").text
    assert logged_in("Cy").get("/facts/1/").status_code == 404


def test_a_new_character_is_not_shown_private_narrations_that_have_its_name(game, start, ann, bob, cy):
    cy.does("alts/new Door")
    start(ann, bob)
    ann.does("narrate The door hides a Grobnak.")
    game.wait("30m")
    assert "Grobnak" not in cy.does("switch Door") + cy.does("veto")


def test_a_secret_reminds_only_those_who_know_it(secret, ann, bob, cy):
    for each in (ann, bob):
        each.does("scene room")
    assert "Fact 1, secret" not in cy.does("narrate Nobody ever poisons the Grobnak.")
    assert "Fact 1, secret" in bob.read() and bob.state["related"]["facts"] == [1]
    assert cy.state["related"]["facts"] == []


def test_narrate_secret_is_written_at_once_and_told_to_nobody(game, ann, bob):
    game.admin.does("city", 'trigger/add here = on fact then emit "A bell rings."', "home")
    ann.does("log/start Night")
    bob.read()
    assert "only you know" in ann.does("narrate/secret I hid the Grobnak in Bob's trunk.")
    game.wait("1h")
    assert bob.read() == "" and "Grobnak" not in bob.does("recap") + bob.does("facts/secret") + whole_site()
    assert "Grobnak" in ann.does("facts/secret trunk") and "No secret" in ann.does("facts/secret cellar")


def test_only_its_author_and_those_who_were_told_pass_it_on(game, secret, ann, bob, cy):
    for line in ("fact/tell 1 = Cy", "fact/reveal 1"):
        assert "in your own words" in bob.cannot(line)
    di = game.player("Di")
    di.leave()
    ann.does("fact/tell 1 = Cy")
    assert MURDER in cy.read() and "already" in ann.cannot("fact/tell 1 = Cy")
    cy.does("fact/tell 1 = Di")
    di = game.login("Di")
    assert MURDER in di.greeting
    di.does("block Bob")
    assert "block" in di.cannot("fact/tell 1 = Bob")
    di.does("fact/reveal 1")
    assert "Di reveals secret 1" in ann.read() and "Grobnak" in whole_site()
    assert "public already" in ann.cannot("fact/reveal 1")


def test_a_revealed_secret_keeps_its_date_and_can_be_vetoed_and_challenged_from_then(game, secret, ann, cy):
    made = Fact.with_secrets.get().made
    game.wait("10d")
    ann.does("fact/reveal 1")
    assert "fact/veto 1" in cy.read() and "challenge fact 1" in cy.does("fact 1")
    assert Fact.objects.get().made == made and "a secret until" in cy.does("fact 1")
    assert MURDER in cy.does("facts grobnak") and MURDER in cy.does("about Ann")
    assert cy.state["fact"]["secret"] is False and "Grobnak" in browser().get("/facts/feed.atom").text
    cy.does("fact/veto 1")


def test_a_secret_is_not_cited_and_changes_nothing_until_it_is_revealed(game, start, settled, ann, bob, cy):
    settled(cy, "The bridge is up.")
    start(ann, bob)
    ann.does("narrate/change 1 = The bridge is down.")
    assert "written in private" in bob.cannot("cite Ann = 1")
    game.wait("30m")
    assert Fact.objects.get(pk=1).stands and "down" not in cy.does("fact 1")
    assert "is a secret" in bob.cannot("fact/cite 1 = 2")
    assert "is a secret" in ann.cannot("narrate/change 2 = The bridge is gone.")
    ann.does("fact/reveal 2")
    assert not Fact.objects.get(pk=1).stands and Fact.objects.get(pk=2).changes_id == 1


def test_a_secret_does_not_change_a_fact_that_has_been_locked_since(game, start, settled, ann, bob, cy):
    settled(cy, "The bridge is up.")
    start(ann, bob)
    ann.does("narrate/change 1 = The bridge has fallen.")
    game.wait("30m")
    game.admin.does("fact/lock 1")
    ann.does("fact/reveal 2")
    assert Fact.objects.get(pk=1).stands and Fact.objects.get(pk=2).changes_id is None


def test_a_challenge_that_is_called_off_puts_no_pose_on_the_web(start, ann, bob, cy):
    ann.does(":hides a Grobnak.")
    bob.does("challenge Ann/social = No.", "concede")
    assert "for its players" in cy.cannot("conflict 1") and "Grobnak" in ann.does("conflict 1")
    start(ann, bob)
    ann.does(":hides another Grobnak.")
    bob.does("challenge Ann/social = No.", "concede")
    assert "Grobnak" not in whole_site()
    assert [browser().get(f"/conflicts/{each}/").status_code for each in (1, 2)] == [200, 404]
    for line in ("conflict 2", "verify 2"):
        assert "its members alone" in cy.cannot(line)
    assert "\n2 " not in cy.does("history Ann") and "Grobnak" in logged_in("Bob").get("/conflicts/2/").text


def test_one_that_answered_a_claim_needs_that_author_and_then_shows_only_its_dice(
    game, start, roll, ann, bob, cy
):
    game.admin.does("tune timer.support = 0")
    start(ann, bob)
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = The vault is open.")
    bob.does("stakes The Grobnak is shut.", "agree")
    ann.does("bid Climber")
    assert "as a secret" in roll("aaa", ann, bob)
    lock = Fact.with_secrets.get().locked_until
    assert "Nobody was told" in ann.does("fact/tell 1 = Cy") and "fact/reveal 1" in bob.read()
    assert "must agree" in ann.does("fact/reveal 1") and bob.read() == ""
    assert "vault" not in cy.read() + browser().get("/facts/").text
    game.wait("5d")
    bob.does("fact/reveal 1")
    assert Fact.objects.get().locked_until == lock and "challenge fact 1" in cy.does("fact 1")
    page = browser().get("/conflicts/1/").text
    assert "The dice" in page and "Verified" in cy.does("verify 1")
    assert "Grobnak" not in whole_site() and "for its players" in cy.cannot("conflict 1")


def test_ending_offers_the_secrets_and_publishing_reveals_everything(game, secret, roll, ann, bob, cy):
    game.admin.does("tune timer.support = 0")
    ann.does("npc/create Zorblat", "npc Zorblat = Hush.", "attack Bob/physical = Quixote.", "bid all")
    roll("aaa", ann, bob)
    assert "fact/reveal 1" in ann.does("scene/end") and "fact/reveal" not in bob.read()
    assert "reveals its secrets" in ann.does("scene/publish")
    game.tick()
    assert not any(each in whole_site() for each in ("Grobnak", "Zorblat", "Quixote"))
    bob.does("scene/publish")
    game.tick()
    assert MURDER in cy.does("fact 1") and "Quixote" in cy.does("conflict 1") + cy.does("about Bob")
    assert "Zorblat" in browser().get("/subjects/").text
    bob.does("scene/unpublish")
    assert "Quixote" not in whole_site() and ConflictRow.objects.get().is_private and Fact.objects.exists()


def test_opening_a_scene_shows_a_newcomer_only_what_follows_until_all_agree(game, secret, ann, bob, cy):
    ann.does("ooc The Grobnak is a secret.", ":waves a Grobnak.", "scene/leave")
    assert "shared by Ann" in bob.does("scene/open") and "scene/share 1" in ann.read()
    bob.does("say Come in.")
    seen = cy.does("scene/join 1")
    assert "Come in." in seen and listed(cy, 1)["unread"] == 0
    for line in ("recap 60", "scene/read", "facts/secret", "order"):
        seen += cy.does(line)
    assert "nothing from Ann" in cy.cannot("challenge Ann/social = No.")
    cy.does("report Bob = Rude.")
    seen += cy.does("request 1") + "".join(
        logged_in("Cy").get(f"/scenes/1/{end}").text for end in ("", "story.txt")
    )
    assert "Grobnak" not in seen + str(cy.state)
    assert "Nothing of yours" in cy.cannot("scene/share")
    ann.does("scene/share 1")
    assert "Grobnak" in cy.does("scene/read") and MURDER in cy.does("fact 1")


def test_inviting_a_stranger_does_not_show_them_the_lines_of_one_who_has_left(secret, ann, bob, cy):
    ann.does("scene/leave")
    assert "Ann" in bob.does("scene/invite Cy")
    assert "Grobnak" not in cy.does("scene/join 1") + cy.does("scene/read") + cy.does("facts/secret")


def test_a_guest_of_those_who_are_still_there_reads_it_all_and_knows_its_secrets(secret, ann, cy):
    ann.does("scene/invite Cy")
    assert MURDER in cy.does("scene/join 1") and MURDER in cy.does("fact 1")


def test_a_host_who_wrote_alone_opens_it_from_the_start(start, ann, cy):
    start(ann)
    ann.does(":sets the table.", "scene/open")
    assert "sets the table" in cy.does("scene/join 1")


def test_a_narration_from_before_the_opening_stays_secret_and_is_contested_apart(game, start, ann, bob, cy):
    start(ann, bob)
    bob.does("narrate The Grobnak sleeps.")
    ann.does("scene/open")
    cy.does("scene/join 1")
    ann.does("challenge Bob/social = It wakes.", "scene 2 = concede")
    bob.cannot("narrate The lamp is lit.")
    bob.does("narrate The lamp is lit.")
    game.wait("1h")
    assert "Grobnak" not in cy.read() + str(cy.state) + cy.does("recap 60") + whole_site()
    assert dict(Fact.with_secrets.values_list("text", "is_secret")) == {
        "The Grobnak sleeps.": True,
        "The lamp is lit.": False,
    }


def test_a_public_claim_that_is_settled_in_a_scene_of_its_own_is_a_public_fact(ann, bob, cy):
    bob.does("narrate The vault is shut.")
    bob.leave()
    ann.does("challenge Bob/social = The vault is open.")
    bob = bob.game.login("Bob")
    bob.does("concede")
    assert "The vault is open." in cy.does("fact 1") and "The vault is shut." in cy.does("conflict 1")


def test_an_npc_is_public_once_it_is_used_in_public(start, ann, bob, cy):
    start(ann, bob)
    ann.does("npc/create Zorblat", "npc/desc Zorblat = A Grobnak.", "npc Zorblat = Hush.")
    assert "A Grobnak." in bob.does("look Zorblat")
    for line in (
        "look Zorblat",
        "npc Zorblat",
        "about Zorblat",
        f"about #{Subject.objects.get(name='Zorblat').pk}",
    ):
        assert "Grobnak" not in cy.cannot(line)
    assert "Zorblat" not in cy.does("subjects") + whole_site()
    ann.does("scene room", "npc Zorblat = Hello.")
    assert "A Grobnak." in cy.does("look Zorblat") and "Zorblat" in browser().get("/subjects/").text


def test_a_room_behind_a_hidden_exit_is_no_subject_until_the_record_is_set_there(game, bea, settled, cy):
    bea.does("dig Zorblat Cellar = hatch, up")
    assert "Zorblat" in cy.does("subjects zor")
    bea.does("conceal hatch")
    settled(cy, "There is no cellar of Zorblat's, nor any Zorblat Cellar.")
    assert "Zorblat" not in cy.does("subjects zor") + browser().get("/subjects/").text
    assert cy.does("fact 1") and cy.state["fact"]["subjects"] == ["Gantry Square"]
    bea.does("hatch", "about here", "ruleset here = rocket")
    settled(bea, "It is damp.")
    assert "Zorblat Cellar" in browser().get("/subjects/").text


def test_a_passer_by_is_not_published_in_a_log_for_a_roll_or_a_pass(game, ann, bob, roll):
    ann.does("log/start Night", "attack Bob/physical", "bid all")
    zed = game.player("Zorblat", "city", "chargen/quick bruiser", "roll 2d6", "pass")
    roll("aaa", ann, bob)
    zed.does("home")
    ann.does("log/stop", "log/publish")
    bob.does("log/publish")
    page = browser().get("/logs/1/").text
    assert "wins" in page and "Zorblat" not in page


def test_making_an_opened_scene_private_again_shares_nothing(game, start, ann, bob, cy):
    start(bob, ann)
    ann.does("pose hides the Grobnak.")
    bob.does("scene/open", "scene/private", "scene/invite Cy")
    assert "Grobnak" not in cy.does("scene/join 1") + cy.does("scene/read 1")


def test_a_line_begun_before_the_scene_was_opened_comes_back_once(game, start, ann, bob):
    start(bob, ann)
    game.wait("1s")
    bob.does("scene/open")
    assert "opened to all" in ann.cannot("narrate I am the murderer.")
    ann.does("narrate I am the gardener.")


def test_the_scene_of_a_challenge_to_private_words_takes_no_other_guest(game, start, ann, bob, cy):
    start(bob, ann)
    ann.does("narrate The Grobnak is mine.")
    bob.does("scene/open", "challenge Ann/physical = It is not.", "scene 2")
    assert "written in private" in bob.cannot("scene/invite Cy")


def test_a_deleted_players_challenged_pose_is_not_published(game, start, ann, bob):
    start(bob, ann)
    ann.does("pose hides the Grobnak.")
    bob.does("challenge Ann/physical = She does not.")
    ann.does("concede")
    ann.leave()
    game.admin.does("destroy/force Ann")
    bob.does("scene/end", "scene/publish 1")
    game.tick()
    assert browser().get("/scenes/1/").status_code == 200 and "Grobnak" not in whole_site()


def test_a_roll_gives_someone_who_leaves_a_say(start, ann, bob):
    start(bob, ann)
    ann.does("roll 2d6", "scene/leave")
    assert "awaits Ann" in bob.does("scene/end", "scene/publish 1")


def test_a_secret_that_was_told_to_hurt_can_be_reported_blocked_and_erased(game, ann, cy):
    ann.does("narrate/secret Cy is a Grobnak.", "fact/tell 1 = Cy")
    cy.does("block Ann", "report Ann = Look.")
    assert "Grobnak" not in cy.does("facts/secret") + cy.does("facts/check Cy is no Grobnak.")
    assert "Secret 1: Cy is a Grobnak." in game.admin.does("request 1")
    game.admin.does("fact/erase 1")
    assert Fact.with_secrets.get().is_void
