"""Who may come in, who decides, and what an outsider can find."""

import pytest
from django.test import Client

from tests.pages import unlinked
from tests.stage import PASSWORD
from world.models import SceneRow, Utterance
from world.roleplay import membership, transcript


def browser(name):
    web = Client()
    web.post("/login/", {"name": name, "password": PASSWORD})
    return web


def test_a_private_scene_needs_an_invitation_and_an_open_one_does_not(start, ann, bob, cy):
    key = start(ann)
    assert bob.cannot(f"scene/join {key}").replace(str(key), "99") == bob.cannot("scene/join 99")
    ann.does("scene/warning Spiders.", "scene/invite Bob")
    assert "Spiders." in bob.read() and "invited to The Vault" in bob.does("scenes")
    bob.does(f"scene/leave {key}")
    bob.cannot(f"scene/join {key}")
    ann.does("scene/open")
    assert "The Vault" in cy.does("scenes/open") and "Spiders." in cy.cannot(f"scene {key}")
    cy.does(f"scene/join {key}")


def test_only_the_host_decides_and_can_hand_that_on(start, ann, bob, cy):
    key = start(ann, bob, cy)
    for line in (
        "scene/open",
        "scene/pace slow",
        "scene/end",
        "scene/remove Cy",
        "scene/title Mine",
        "scene/host Bob",
    ):
        assert "That is for Ann" in bob.cannot(line)
    ann.does("scene/open", "scene/host Bob")
    bob.does("scene/remove Cy")
    cy.cannot(f"scene/join {key}")
    assert "only the host" in ann.cannot("scene/invite Cy")
    bob.does("scene/leave")
    assert "Ann is now the host" in ann.read()


def test_a_block_keeps_two_accounts_out_of_each_others_scenes(start, ann, bob, cy):
    key = start(ann, cy)
    ann.does("block Bob", "scene/open")
    assert "block" in ann.cannot("scene/invite Bob")
    cy.does("scene/invite Bob")
    assert "block" in bob.cannot(f"scene/join {key}")


def test_someone_who_has_left_reads_only_up_to_there(start, ann, bob):
    key = start(ann, bob)
    ann.does("say Before.")
    bob.does("scene/leave")
    ann.does("say After.")
    for story in (bob.does(f"scene/read {key}"), unlinked(browser("Bob").get(f"/scenes/{key}/").text)):
        assert "Before." in story and "After." not in story


def test_an_outsider_finds_nothing_of_a_private_scene(game, start, ann, bob, cy):
    key = start(ann, bob)
    bob.does("say SECRET one.", ":has a SECRET.", "ooc SECRET.")
    ann.does("challenge Bob/social = Another SECRET.")
    conflict, claim = ann.conflict["id"], Utterance.objects.get(kind="pose").pk
    for outsider in (cy, game.admin):
        lines = [
            f"scene {key}",
            f"scene/read {key}",
            f"scene {key} = recap",
            f"scene/join {key}",
            "scenes",
            "recap 60",
        ]
        lines += [
            f"conflict {conflict}",
            f"verify {conflict}",
            "history Ann",
            "conflict",
            "conflict/list",
            "odds",
        ]
        lines += [
            f"challenge #{claim}/social = No.",
            "challenge Bob/social = No.",
            "support Ann = Brawler",
            "facts",
        ]
        lines += ["report Bob = Hm.", "request 1", f"log {key}", "where", "audit", f"scene/unpublish {key}"]
        assert "SECRET" not in "".join(outsider(line) for line in lines) + str(outsider.state)
    for web in (Client(), browser("Cy"), browser("admin")):
        for path in ("", "story.txt", "story.html"):
            assert web.get(f"/scenes/{key}/{path}").status_code == 404
        assert web.get(f"/conflicts/{conflict}/").status_code == 404
        assert "The Vault" not in web.get("/scenes/?mine").text


def test_a_scene_reads_as_a_story_and_is_published_only_by_all_its_players(
    game, start, contest, ann, bob, cy
):
    key = start(ann, bob)
    ann.does("say <b>Hello.</b>", "ooc An aside.", "whisper Bob = A whisper.")
    contest("aaa")
    assert "still running" in ann.cannot("scene/publish")
    ann.does("scene/end")
    assert "awaits Bob" in ann.does("scene/publish") and Client().get(f"/scenes/{key}/").status_code == 404
    assert "on the web" in bob.does(f"scene/publish {key}") and "The Vault" in Client().get("/scenes/").text
    pages = [unlinked(Client().get(f"/scenes/{key}/{path}").text) for path in ("", "story.html", "story.txt")]
    for story in (cy.does(f"scene/read {key}"), *pages):
        assert all(
            each in story for each in ("Hello.", "If Ann wins: The vault is open.", "by a Total margin")
        )
        assert not any(each in story for each in ("An aside", "A whisper", "bids", "Rounds"))
    assert "<b>" not in pages[0] + pages[1]
    bob.does("scene/unpublish")
    cy.cannot(f"scene/read {key}")


def test_a_scene_that_staff_took_down_stays_down_until_they_allow_it(game, start, ann):
    key = start(ann)
    ann.does("say Rude.", "scene/end", "scene/publish")
    game.admin.does(f"scene/unpublish {key}")
    assert "Staff took" in ann.cannot("scene/publish")
    game.admin.does(f"scene/publish {key}")
    assert "on the web" in ann.does("scene/publish")


def test_a_scene_keeps_its_lines_until_all_its_members_delete_it(game, start, ann, bob):
    key = start(ann, bob)
    ann.does("say Kept.")
    ann.cannot(f"scene/delete {key}")
    ann.does("scene/end", f"scene/delete {key}")
    game.wait("30d")
    assert "Kept." in bob.does(f"scene/read {key}") and "The Vault" not in ann.does("scenes/all")
    bob.does(f"scene/delete {key}")
    game.wait("2m")
    assert not SceneRow.objects.exists() and not Utterance.objects.filter(text__contains="Kept.").exists()


def test_deleting_an_accounts_only_character_takes_their_lines_off_the_web(game, start, ann, bob):
    key = start(ann, bob)
    bob.does("say Mine.")
    ann.does("say Hers.", "scene/end", "scene/publish")
    bob.does("scene/publish")
    game.admin.does("destroy/force Bob")
    page = unlinked(Client().get(f"/scenes/{key}/").text)
    assert "Hers." in page and "Mine." not in page


def test_scenes_and_their_lines_have_caps(start, ann, monkeypatch):
    monkeypatch.setattr(membership, "MOST_RUNNING", 1)
    monkeypatch.setattr(transcript, "MOST_LINES", 2)
    start(ann)
    assert "which is the most" in ann.cannot("scene/start Another")
    ann.does("say One.", "say Two.")
    assert "Start another" in ann.cannot("say Three.")
    ann.does("scene/end")


@pytest.mark.parametrize(
    "line", ["scene/invite Bob", "scene/pace slow", "scene/end", "scene/start", "scene 1 =", "scene/read"]
)
def test_a_scene_verb_in_a_room_says_what_to_do(ann, bob, line):
    assert "scene" in ann.cannot(line)
