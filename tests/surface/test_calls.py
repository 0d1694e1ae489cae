"""A game played through 0.1.0's own calls, whose arguments and results have since changed."""

import importlib
from functools import partial
from unittest.mock import patch

import pytest

from game.moves import Move
from game.refusal import Refusal
from game.registry import RULESETS
from game.rocket import combat, narrative
from server.portal.rendering import Display, Rendering
from world.core import clock
from world.stage import rooms

ROCKET = RULESETS["rocket"]


class Old:
    """`old.facts` is the module world.facts, and `old.conflicts_records` is world.conflicts.records."""

    def __getattr__(self, name):
        return importlib.import_module(f"world.{name.replace('_', '.')}")


old = Old()


def text(blocks):
    return Rendering(blocks).text(Display(width=1000))


@pytest.fixture
def cast(game):
    """Ann, Bob and admin as people, in the city, with whatever waits for a commit run at the end."""
    players = [game.player("Ann", "city"), game.player("Bob", "city", "chargen/quick bruiser"), game.admin]
    game.admin.does("city")
    with game.committing():
        yield [rooms.lookup(each.id).person for each in players]


def test_sheets_and_profiles(cast):
    ann, bob, _ = cast
    assert "burglar" in text(old.chargen.show(ann))
    old.chargen.use_template(ann, "burglar")
    old.chargen.set_field(ann, "physical", "Climber, Quick, Tough")
    assert "Tough" in text(old.chargen.finish(ann)) and "Code Poet" in text(old.chargen.quick(ann, "hacker"))
    assert "narrate" in text(
        old.chargen.next_steps(ROCKET, ann, old.chargen.from_template(ROCKET, "bruiser"))
    )
    with pytest.raises(Refusal, match="successor"):
        old.chargen.rename_successor(ann, "Anna")
    old.sheets.change_all(ann.id, lambda sheet: setattr(sheet, "orders", 2))
    assert old.sheets.change(ROCKET, ann, lambda shelf, sheet: str(sheet.orders)) == "2"
    shelf, sheet = old.sheets.read(ROCKET, row := old.sheets.live_row(ROCKET, ann))
    assert old.sheets.rows_of(ann.id, ROCKET) == [row] and old.shelves.Loaded(ROCKET, [row]).shelf == shelf
    assert old.shelves.state(ROCKET, shelf, sheet, own=True)["orders"] == 2
    assert text(old.sheets.screen(ROCKET, shelf, sheet)) == text(old.sheets.show(bob, "Ann"))
    old.profiles.describe(ann, "Tall.")
    assert "is set" in old.profiles.set_detail(ann, "pron", "she") and "she" in text(
        old.profiles.finger(bob, ann)
    )
    assert "Tall." in text(old.looking.at(bob, "Ann")) and "Gantry" in text(
        old.comings.logged_in(bob, first_connection=False)
    )
    assert (
        old.people.find_here("Bo", ann) == bob
        and old.people.partner_meant(ann, "Pike").name == "Sergeant Pike"
    )
    old.blocks.block(ann, bob)
    assert old.blocks.unblock(ann, "bo") == "Bob"


def test_scenes_facts_and_conflicts(cast):
    ann, bob, admin = cast
    old.chargen.quick(ann, "burglar")
    heard = []
    old.happenings.listeners.append(lambda room, occasion: heard.append(occasion.event))
    old.logs.start(ann, "Night")
    for speak in (old.speech.say, old.speech.pose, old.speech.emit, old.speech.aside):
        speak(bob, "hums.")
    old.happenings.listeners.clear()
    assert heard == ["say", "say"] and old.speech.display_name(bob) == "Bob"
    assert len(old.scenes.recent(ann, asides=True)) == 4 and old.scenes.missed(ann) == []
    assert "Bob hums." in text(old.scenes.recap(ann, 5)) and "Bob" in text(old.scenes.order(ann))
    old.narration.narrate(bob, "Wrong.")
    old.narration.withdraw(bob, "")
    old.narration.narrate(bob, "It is shut.")
    assert old.narration.find_claim(ann, "Bob").text == "It is shut." and old.narration.is_numbered("#4")
    old.conflicts_opening.objection(
        ROCKET, ann, "Bob", lambda table, claim: narrative.challenge(table, "social", "Open.", claim)
    )
    (row,) = old.conflicts_playing.open_here(admin)
    view = old.conflicts_sitting.Sitting(row).view()
    assert (
        view.state(view.options(bob))["sides"][0]["name"] == "Ann"
        and old.conflicts_records.current(admin) == row
    )
    assert "Odds" in text(old.conflicts_records.odds(ann, "")) and "Open." in text(
        old.conflicts_records.in_view(bob)
    )
    old.conflicts_playing.play(bob, Move("concede"))
    assert "Ann wins" in text(old.conflicts_records.show(ann)) and "Verified" in text(
        old.conflicts_records.verify(ann, "")
    )
    assert old.facts.state(old.facts.find("1"))["text"] == "Open." and "Open." in text(
        old.facts.show(bob, "#1")
    )
    old.narration.narrate(bob, "Shut after all.")
    old.narration.cite(ann, "Bob", "1")
    assert "voided fact 1" in old.facts.void(admin, "1", "No.")
    old.conflicts_opening.against(ROCKET, ann, "Bob", partial(combat.attack, attribute="social"))
    assert "is cancelled" in old.staffing.cancel(admin, str(row.pk + 1), "Stuck.")
    old.logs.stop(ann)
    old.logs.consent(ann, "", agrees=True)
    assert old.logs.lines(ann, "1")[1][0].text == 'Bob says, "hums."' and "awaits Bob" in text(
        old.logs.listing(ann)
    )


def test_messages(cast):
    ann, bob, admin = cast
    old.chat.page(ann, "Bob", "Hi.")
    old.chat.reply(bob, "Ho.")
    old.chat.broadcast(ann, "All.")
    assert len(old.chat.pages_of(ann)) == 2 and "All." in text(old.chat.recall(bob))
    assert old.mail.send(ann, [bob], "Friday", "Free?") == "Your letter is sent to Bob."
    assert "Free?" in text(old.mail.read(bob, "1")) and "to Ann" in old.mail.reply(bob, "1", "Yes.")
    assert "Deleted: Re: Friday" in old.mail.delete(ann, "1")
    old.boards.post(ann, "plots", "Heist", "At eight.")
    assert "Heist" in text(old.boards.listing(bob, "3")) and "At eight." in text(
        old.boards.read(bob, old.boards.find("plots", "1"))
    )
    assert old.boards.remove(ann, old.boards.find("plots", "1")) == "Removed: Heist"
    assert "Request 1" in old.requests.file(ann, "Pier", "Please.") and "attached" in old.requests.report(
        ann, bob, "Rude."
    )
    assert "closed request 1" in old.requests.answer(admin, "1", "", close=True)
    assert "Please." in text(old.requests.read(ann, "1"))


def test_building_and_staff(cast):
    _, bob, admin = cast
    digging, exits, workshop = old.building_digging, old.building_exits, old.triggers_workshop
    den, said = digging.dig(admin, "Den", ["hatch;h", "out"])
    assert (
        "is dug" in said
        and digging.is_built(admin, "hatch")
        and "is now Lair" in digging.rename(admin, "Den", "Lair")
    )
    assert "new description" in digging.describe(admin, "Lair", "Dark.") and "office" in digging.set_ruleset(
        admin, "Lair", "off"
    )
    assert "is 3" in digging.set_difficulty(admin, "Lair", "3") and "leads to Lair" in exits.open_exit(
        admin, ["chute"], "Lair"
    )
    assert "The Lobby" in exits.link(admin, "chute", "The Lobby") and "is locked" in exits.set_locked(
        admin, "chute", locked=True
    )
    assert exits.exit_names(den.id, "up;u") == ["up", "u"] and "is gone" in digging.destroy(
        admin, "chute", sure=False
    )
    assert "to spar" in old.building_partners.add_partner(admin, "Tom", "bruiser")
    assert "new claim" in old.building_partners.change_partner(admin, "Tom", "claim", "I win.")
    assert "role is now builder" in old.discipline.set_role(admin, bob, "build")
    assert "no longer" in old.building_owning.share(admin, "Lair", bob, shared=False)
    assert "is added" in workshop.add(admin, den, 'on enter then emit "Boo."', lambda line: False)
    row = workshop.find(den, "1")
    assert "is edited" in workshop.edit(admin, den, row, 'on leave then emit "Bye."', lambda line: False)
    assert "would fire" in text(
        workshop.dry_run(admin, row, workshop.check(den, row.source, lambda line: False))
    )
    assert "edited" in text(workshop.history(row)) and "Bye." in text(
        old.building_survey.examine(admin, "Lair")
    )
    assert "each firing" in workshop.trace(admin, den, None)
    old.building_owning.teleport(admin, admin, "Lair")
    assert old.building_owning.open_room(admin, "here").id == den.id
    assert "is now 2 minutes" in old.tuning.tune(
        admin, "timer.step", "2m"
    ) and "is now 10" in old.tuning.reset(admin, "timer.step")
    before = old.clock.state()["now"]
    old.tuning.advance_clock(admin, "1h")
    assert old.clock.state()["now"] == before + 3600


def test_patching_an_old_module_reaches_the_new_one_and_is_undone():
    before = clock.uptime
    with patch("world.clock.real", "patched"):
        assert clock.uptime == "patched"
    assert clock.uptime is before
