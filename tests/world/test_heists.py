from game.clock import WEEK
from world.core import clock
from world.models import ConflictRow, Fact, Hold, SheetRow
from world.stage import rooms


def steal(ann, bob, roll):
    ann.does("sabotage Bob = revolver", "bid all")
    roll("aaa", bob, ann)
    ann.does("spoils steal")


def test_the_winner_sees_the_whole_menu_with_real_dates(game, ann, bob, roll):
    game.admin.does("tune guard.newcomer = 0")
    ann.does("heist Bob = revolver", "bid all")
    roll("aaa", bob, ann)
    menu = ann.does("spoils")
    assert menu.count("spoils disable") == 3 and menu.count("spoils steal") == 2
    assert "Back on day 8, 09:00 and on day 15, 09:00." in menu and "Gone for good." in menu


def test_a_stolen_piece_is_on_both_sheets_until_the_ticker_takes_it_home(game, ann, bob, roll):
    steal(ann, bob, roll)
    piece = ann.state["sheet"]["traits"][-1]
    assert (piece["name"], piece["owner"], piece["status"], piece["until"]) == (
        "Old Revolver",
        "Bob",
        "ready",
        clock.now() + WEEK,
    )
    assert bob.traits("stolen") == ["Old Revolver"]
    game.wait("1w")
    assert "has gone home" in ann.read() and "is home" in bob.read()
    assert (len(ann.state["sheet"]["traits"]), Hold.objects.count()) == (17, 0)


def test_deleting_the_thief_leaves_the_piece_disabled(game, ann, bob, roll):
    steal(ann, bob, roll)
    game.admin.does("destroy/force Ann")
    assert bob.traits("disabled") == ["Old Revolver"]
    assert "Ann against Bob" in bob.does("history")


def test_deleting_the_owner_leaves_the_piece_with_the_thief_for_its_time(game, ann, bob, roll):
    steal(ann, bob, roll)
    with game.committing():
        rooms.lookup(bob.id).delete()
    assert "Old Revolver" in ann.traits("ready")
    game.wait("1w")
    assert "Old Revolver" not in ann.traits("ready")


def test_the_victim_of_a_failed_heist_sees_the_bonus_on_their_sheet(ann, bob, roll):
    ann.does("hack Bob = little", "bid all")
    roll("rarr", bob, ann)
    assert "Bonus of 2 in one Social or Technological combat against Ann. It lapses in 7 days" in bob.does(
        "sheet"
    )


def test_someone_finished_makes_a_successor_under_a_new_name_and_the_old_sheet_stays_readable(
    game, ann, bob, roll
):
    game.admin.does("tune guard.newcomer = 0")
    assert "Only the successor" in bob.cannot("chargen/name Robert")
    ann.does("attack/lethal Bob stealth = In the dark.")
    bob.does("agree")
    ann.does("bid all")
    roll("aaa", bob, ann)
    ann.does("finish")
    assert bob.state["sheet"]["retired"] is True
    bob.does("narrate These are my last words.")
    assert "no rocket sheet in play" in bob.cannot("narrate I live.")
    bob.does("chargen/quick hacker", "chargen/name Robert")
    assert "taken yours" in bob.cannot("chargen/name Bobby")
    assert "Finished by Ann" in ann.does("sheet Bob")
    assert "Code Poet" in ann.does("sheet Robert")
    assert "Here: Ann, Robert" in game.login("Robert").greeting


def test_only_someone_here_active_and_with_a_sheet_can_be_attacked(game, ann, bob):
    eve = game.player("Eve")
    assert "not here" in ann.cannot("attack Eve/physical")
    eve.does("city")
    assert "no rocket sheet" in ann.cannot("attack Eve/physical")
    game.wait("31m")
    assert "idle for 31 minutes" in ann.cannot("attack Bob/physical")
    assert "yourself" in ann.cannot("attack me/physical")


def test_odds_for_a_conflict_and_for_any_pools(ann, bob):
    assert "With one more die, Second would win 50%" in ann.does("odds 4 vs 3")
    assert round(ann.state["odds"]["win"], 2) == 0.94
    ann.does("attack Bob/physical", "bid Climber", "odds")
    assert ann.state["odds"]["win"] == ann.conflict["win"] > 0.9
    assert "from 1 to 200" in ann.cannot("odds 500 vs 2")


def test_verify_passes_honest_dice_and_catches_an_altered_one(game, ann, bob):
    ann.does("attack Bob/physical", "bid all", "ready")
    assert "secret" in ann.cannot("verify")
    bob.does("ready")
    assert "Verified" in ann.does("verify")
    row = ConflictRow.objects.get()
    face = ann.conflict["rolls"][0]["faces"][0]
    row.document = row.document.replace(f'"faces":[{face}', f'"faces":[{face % 6 + 1}', 1)
    row.save()
    assert "FAILED" in ann.does(f"verify {row.pk}")


def test_a_newcomer_alone_plays_a_whole_conflict_from_the_hints(game):
    eve = game.player("Eve")
    for _ in range(3):  # to the city, a sheet, and a challenge
        eve.does(next(each.command for each in eve.last if hasattr(each, "command")))
    sheets = list(SheetRow.objects.values_list("document"))
    screen = eve.does("bid all", "ready")
    assert "This was sparring, so nothing changes" in screen and " loses " in screen
    assert (list(SheetRow.objects.values_list("document")), Fact.objects.count()) == (sheets, 0)
    eve.does("chargen/quick")


def test_a_partner_can_be_robbed_and_fought_by_many_at_once_and_waits_for_nobody(game, ann, bob, cy, roll):
    cy.read()
    ann.does("heist Sergeant = wiretap", "bid all")
    bob.does("attack/lethal Sergeant/intellectual", "bid Smells")
    assert (ann.conflict["waiting"], bob.conflict["waiting"], cy.read()) == (["Ann"], ["Bob"], "")
    game.load_dice([1, 1, 6, 6, 6, 6, 6, 6] * 3)
    assert "Bob is out of play" in bob.does("ready")
    assert len(bob.traits("ready")) == 17


def test_a_thief_is_deleted_only_once_the_piece_has_gone_home(game, ann, bob, roll):
    steal(ann, bob, roll)
    assert "holds stolen pieces" in ann.does("alts/new Annie", "switch Annie", "alts/delete Ann = Ann")
    game.wait("6d")
    assert "Ann, Annie" in ann.does("alts")
    game.wait("1d")
    assert "Ann," not in ann.does("alts")
