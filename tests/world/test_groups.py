"""Groups, with their channels, boards and mail."""

import pytest

from tests.crawl import browser, whole_site
from world.models import Group

pytestmark = pytest.mark.slow


@pytest.fixture
def crew(ann, bob):
    ann.does("group/create The Night Shift = We keep the trams running.", "group/invite Night = Bob")
    bob.does("group/join Night")
    return Group.objects.get()


def test_its_channel_board_and_mail_follow_its_membership(ann, bob, cy, crew):
    assert "needs an invitation" in cy.cannot("group/join Night")
    ann.does(
        f"{crew.channel.alias} Midnight.",
        f"bb/post {crew.board}/Plan = The depot.",
        "mail The Night Shift = Boots.",
    )
    assert (
        "Midnight." in bob.read()
        and "Plan" in bob.does(f"bb {crew.board}")
        and "Boots." in bob.does("mail 1")
    )
    outside = cy.read() + cy(f"bb {crew.board}").lower() + cy(f"channel/recall {crew.channel.name}").lower()
    assert not any(
        word in (outside + whole_site(browser())).lower() for word in ("midnight.", "depot", "boots")
    )
    ann.does("group/remove Night = Bob", "group/open Night", f"{crew.channel.alias} Dawn.")
    assert "Dawn." not in bob.read() and bob.cannot(f"bb {crew.board}") and bob.cannot("group/join Night")


def test_it_is_a_subject_with_a_page(ann, bob, crew, settled):
    settled(ann, "The Night Shift owns the depot.")
    ann.does("group/title Night/Bob = Brakeman")
    assert "owns the depot" in bob.does("about Night Shift")
    assert "Brakeman" in browser().get(f"/groups/{crew.pk}/").content.decode()


def test_a_call_lets_members_into_an_open_scenes_conflict(game, ann, bob, cy, crew):
    ann.does("scene/start The Depot", "scene/open")
    cy.does("scene/join 1", "narrate The depot is shut.")
    ann.does("challenge Cy/physical = It is open.")
    cy.does("agree")
    ann.does("group/call Night")
    assert "scene/join 1" in bob.read()
    bob.does("scene/join 1")
    assert "support" in bob.conflict["moves"]


def test_the_lead_passes_on_and_an_empty_group_ends(ann, bob, crew):
    assert "Only the leaders" in bob.cannot("group/open Night")
    ann.does("group/leave Night")
    bob.does("group/open Night", "group/leave Night")
    assert not Group.objects.exists()


def test_a_character_is_in_at_most_five(game, ann):
    for name in ["Reds", "Blues", "Greens", "Greys", "Golds", "Pinks"]:
        game.admin.does(f"group/create The {name}", f"group/open {name}", f"group/leave {name}")
        ann(f"group/join {name}")
    assert "only builders" in ann.cannot("group/remove Reds = admin")
    assert "5 groups" in ann.cannot("group/join Pinks")


def test_a_clans_page_keeps_its_fallen_who_are_offered_last_words(game):
    rob = game.player("Rob", "chalk", "chargen/quick brawler", "group/create The Long Lake Clan")
    game.admin.does("sheet/set Rob/willpower = 1", "sheet/set Rob/crivens = 3")
    game.load_dice([1, 6] + [1] * 20)
    screen = rob.does("try Lift the cow.", "wyrd 1") + rob.does("ready")
    game.wait("20m")
    assert "last words" in screen + rob.read() and "Rob" in rob.does("group Long").partition("The fallen")[2]
    rob.does("narrate Rob went down singing.")
    assert rob.cannot("narrate And again.")
