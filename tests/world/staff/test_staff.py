import pytest

from game import worldfile
from game.refusal import Refusal
from game.triggers.parsing import parse
from game.triggers.vocabulary import VOCABULARY
from world.models import AuditEntry
from world.worldfiles import exporting, importing, starter


def read(text):
    return worldfile.read(text.encode())


def test_a_ban_covers_the_account_and_is_audited(game, ann):
    ann.does("alts/new Annie")
    game.admin.does("ban Ann = Spite.")
    assert "banned from this game: Spite." in game.connect().cannot("connect Annie orchid-lamp-42")
    assert "Spite." in game.admin.does("audit ban ann")
    game.admin.does("unban Annie")
    game.login("Ann")


def test_staff_cannot_touch_the_owner_or_each_other(game, ann, bob):
    game.admin.does("role Ann = staff", "role Bob = staff")
    assert "role is now staff" in ann.read()
    for line in ("ban admin = Coup.", "role Bob = player", "role Ann = player"):
        ann.cannot(line)
    game.admin.does("role Ann = player")
    ann.cannot("tune")


def test_naming_the_game_and_closing_sign_ups(game):
    game.admin.does(
        "tune game.name = Night |r City", "tune game.welcome = One.%rTwo.", "tune game.signups = off"
    )
    guest = game.connect()
    assert "Night |r City" in guest.does("look") and "One.\nTwo." in guest.does("look")
    assert "closed" in guest.cannot("create Eve orchid-lamp-42")


def test_a_ruleset_switched_off_lets_open_conflicts_finish(game, ann, bob, cy):
    ann.does("attack Bob/physical")
    game.admin.does("tune rocket.enabled = off")
    assert "switched rocket off" in cy.cannot("attack Sergeant/social")
    ann.does("bid all")


def test_restoring_a_lost_trait(game, contest, ann):
    contest("rrr")
    assert "Ann" in game.admin.does("recoveries")
    game.admin.does("sheet/restore Ann = climber")
    assert "restored Climber" in ann.read() and ann.traits("lost") == []


def test_the_starter_world_exports_as_it_was_written_and_shows_every_kind_of_word(game):
    world = read(starter.WORLD.read_text())
    with game.committing():
        importing.apply(world)  # for its canon and subjects
    assert exporting.export() == world and len(world.rooms) == 17
    text = " ".join(source for room in world.rooms.values() for source in room.triggers if parse(source))
    shown = set(text.replace("(", " ").split())
    assert {word.pattern[0] for words in VOCABULARY.values() for word in words} - shown <= {
        "unset",
        "actor",
        "target",
    }


def test_importing_twice_changes_nothing_and_export_then_import_gives_the_same_world(game):
    game.admin.does(
        "city",
        "dig/teleport Den = den;d, out",
        "desc here = Dark.%r“Damp.”",
        "tunnel n = Attic",
        "desc north = A ladder.",
        "difficulty here = 5",
    )
    game.admin.does(
        "trigger/add here = on enter then lock north",
        "trigger/add here = on enter then set x",
        "trigger/off 1",
        "lock out",
    )
    exported = exporting.export()
    entries = AuditEntry.objects.count()
    assert "Nothing changed" in importing.apply(read(worldfile.write(exported)))
    assert AuditEntry.objects.count() == entries
    game.admin.does("trigger/remove 2", "destroy/force Attic", "name here = Lair")
    importing.apply(read(worldfile.write(exported)))
    assert exporting.export() == exported


def test_a_file_that_fails_half_way_changes_nothing(game, ann):
    before = exporting.export()
    with pytest.raises(Refusal, match="name of a player"):
        importing.apply(
            read(
                '[rooms.a]\nname = "A"\nruleset = "rocket"\npartners = [{ name = "Ann", template = "bruiser" }]'
            )
        )
    assert exporting.export() == before


def test_staff_delete_a_character_mid_conflict_and_nothing_is_stuck(game, ann, bob):
    ann.does("attack Bob/physical", "bid Climber")
    number = ann.conflict["id"]
    assert "for good" in game.admin.cannot("destroy Bob")
    game.admin.does("destroy/force Bob")
    assert (ann.conflict["phase"], ann.traits("staked")) == ("closed", [])
    assert "Bob" in ann.does(f"conflict {number}") and "delete Bob" in game.admin.does("audit delete")


@pytest.mark.parametrize("line", ["rename admin = Foo", "destroy/force admin"])
def test_staff_cannot_touch_the_owner(game, ann, line):
    game.admin.does("role Ann = staff")
    assert "the game's owner" in ann.cannot(line)


def test_staff_neither_see_nor_close_a_report_about_themselves(game, ann, bob):
    game.admin.does("role Bob = staff")
    ann.does("report Bob = He was rude.")
    assert "request 1" not in bob.read() and "Report" not in bob.does("request")
    bob.cannot("request/close 1")
    assert "He was rude." in game.admin.does("request 1")


def test_staff_can_warn_a_player_who_has_blocked_them(game, ann):
    ann.does("block admin")
    game.admin.does("page Ann = Stop that.", "mail Ann = Warning/Stop that.")
    assert "Stop that." in ann.read()


def test_staff_take_a_log_off_the_web(game, ann, bob):
    ann.does("log/start Abuse", "pose sneers.", "log/stop", "log/publish")
    assert "'report' it" in bob.cannot("log/unpublish 1")
    game.admin.does("log/unpublish 1")
    assert "taken down by staff" in ann.does("log") and "log 1" in game.admin.does("audit unpublish")
