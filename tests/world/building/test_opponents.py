import pytest

from game.feegle.state import CRIVENS_BOXES, DRUNK_BOXES
from game.registry import RULESETS
from tests.game.table import rounds
from tests.test_docs import examples
from world.building import opponents
from world.characters.sheets import SheetHandler
from world.models import Fact, Hold, Partner, Seat, SheetRow


@pytest.fixture
def guard(bea):
    """An opponent in Bea's den, which is where she is."""
    bea.does("opponent/add Guard = bruiser")
    return Partner.objects.get(name="Guard")


def sheet_of(partner, ruleset):
    return SheetHandler(-partner.pk).get(RULESETS[ruleset])


def decide(game, player, winners):
    game.load_dice(rounds(winners, *(side["dice"] for side in player.conflict["sides"])))
    return player.does("ready")


def test_the_guide_runs(bea):
    lines = examples("building.md")
    lines = lines[lines.index("dig/teleport Guardroom = guardroom, out") :]
    assert "patrols Guardroom and Cellar, for 20 minutes in each" in bea.does(*lines)


def test_beating_a_guard_wounds_it_for_a_while_and_sets_off_triggers(game, bea, guard):
    bea.does('trigger/add on resolve if winner is acting then emit "The vault swings open."')
    assert "never lethal" in bea.cannot("attack/lethal Guard/physical")
    assert "not practice" in bea.does("attack Guard/physical")
    bea.does("bid all")
    assert "The vault swings open." in decide(game, bea, "aaa")
    assert "wounded" in bea.does("sheet Guard")
    assert "Bea against Guard" in bea.does("history Guard")
    bea.does("attack Guard/social", "concede")
    game.wait("1y")
    assert not sheet_of(guard, "rocket").schedules


def test_a_loss_is_real_and_its_claim_writes_no_fact(game, bea, guard):
    facts = Fact.objects.count()
    assert "claims nothing" in bea.cannot("challenge Guard/physical = I walk in.")
    bea.does("opponent/claim Guard = Nobody gets in.")
    bea.does("opponent/orders Guard = 2", "challenge Guard/physical = I walk in.")
    assert bea.conflict["sides"][1]["dice"] == 3
    assert "If Bea bids all they have, 4 dice to 3" in bea.does("conflict")
    assert "whoever has not bid yet" in bea.does("odds")
    bea.does("bid Climber")
    assert "writes no fact" in decide(game, bea, "aaa")
    bea.does("heist Guard = revolver", "bid all")
    assert "bonus" not in decide(game, bea, "rrr")
    assert bea.traits("lost") and Fact.objects.count() == facts


def test_it_can_be_helped_and_is_not_shielded_by_being_in_a_conflict(game, ann, bea, guard):
    ann.does("den")
    bea.does("attack Guard/physical")
    ann.does("heist Guard = revolver")
    assert ann.conflict["kind"] == "heist" and ann.conflict["sides"][1]["dice"] > 1
    ann.does("concede", "support Guard = Climber")
    bea.does("concede")
    game.admin.does("tune guard.pair = 1")
    assert "within the hour" in bea.cannot("attack Guard/social")
    game.wait("1h")
    bea.does("attack Guard/social")


def test_it_is_robbed_for_a_time_and_never_for_good(game, bea, guard):
    bea.does("opponent/add Porter = bruiser", "heist Guard = revolver", "bid all")
    decide(game, bea, "aaa")
    assert "can be destroyed" in bea.cannot("spoils destroy")
    bea.does("spoils steal", "heist Porter = revolver", "bid all")
    decide(game, bea, "aaa")
    assert "until Guard's Old Revolver has gone home" in bea.cannot("spoils steal")
    assert "cancelled" in bea.does("opponent/remove Porter")
    bea.does("opponent/remove Guard")
    assert "Old Revolver" in bea.traits("ready") and not bea.traits("staked")
    game.wait("1w")
    assert "Old Revolver" not in bea.traits("ready") and not Hold.objects.exists()
    assert "Bea wins" in bea.does("conflict 1")


def test_its_sheet_is_remade_only_for_a_new_template_or_ruleset(game, bea, guard):
    first = sheet_of(guard, "rocket").id
    bea.does("attack Guard/physical", "opponent/desc Guard = Tall.", "opponent/orders Guard = none")
    assert sheet_of(guard, "rocket").id == first and bea.conflict["phase"] == "bidding"
    assert "help opponent" in bea.cannot("partner/remove Guard")
    with game.committing():
        guard.template = "burglar"
        guard.save()
        opponents.settle(guard)
    assert sheet_of(guard, "rocket").id != first and bea.conflict["outcome"] == "cancelled"
    bea.does("ruleset here = office")
    assert sheet_of(guard, "office") and not sheet_of(guard, "rocket")
    bea.does("ruleset here = none", "look Guard", "ruleset here = rocket", "attack Guard/social")
    bea.does("destroy/force here")
    assert not Seat.objects.filter(is_open=True).exists() and not Partner.objects.filter(name="Guard")
    assert not SheetRow.objects.filter(character=-guard.pk, state="live").exists()


def test_a_patrol_keeps_to_its_builders_rooms_and_waits_for_a_conflict(game, bea, guard):
    assert "not yours" in bea.cannot("opponent/patrol Guard = Floor Nine every 10m")
    assert "every 20m" in bea.cannot("opponent/patrol Guard = Attic")
    assert "1 minute" in bea.cannot("opponent/patrol Guard = Attic every 1s")
    bea.does("opponent/patrol Guard = Attic, Gantry Square every 2m", "attack Guard/physical")
    game.wait("2m")
    assert "moves on" not in bea.read()
    bea.does("concede")
    game.wait("2m")
    assert "Guard, an opponent, moves on." in bea.read() and bea.state["room"]["opponents"] == []
    game.admin.does("unshare Gantry = Bea")
    game.wait("2m")
    assert "Guard, an opponent, arrives." in bea.read() and bea.state["room"]["opponents"] == ["Guard"]
    game.wait("2m")
    bea.does("n", "attack Guard/physical", "destroy/force here")
    guard.refresh_from_db()
    assert guard.room == guard.home
    bea.does("concede", "opponent/patrol Guard = none")
    assert not Partner.objects.exclude(patrol_due=None).exists()


def test_a_newcomer_is_warned_and_never_sent_to_practise_on_one(ann, guard):
    room = ann.does("den")
    assert "Opponent: Guard" in room and "real" in room and "practice" not in room
    assert ann.state["room"]["partners"] == []
    close = ann.does("look Guard")
    assert "Guard, an opponent" in close and "really lost" in close and "attack Guard/" in close


def test_in_office_it_promises_nothing_and_regains_its_soul(game, bea, guard):
    bea.does("ruleset here = office", "chargen/quick manager", "opponent/orders Guard = 1")
    full = sheet_of(guard, "office").soul
    bea.does("odds Guard", "challenge Guard/professionalism")
    acting, resisting = (side["dice"] for side in bea.conflict["sides"])
    game.load_dice([6] * acting + [1] * resisting)
    assert "does not take the offer" in bea.does("ready", "offer 0 = You open the vault.")
    bea.does("inflict 1")
    assert sheet_of(guard, "office").soul == full - 2
    game.wait("1h")
    assert sheet_of(guard, "office").soul == full
    with game.committing(), SheetHandler(-guard.pk).edit("office") as sheet:
        sheet.soul = 1
    bea.does("challenge Guard/loyalty")
    game.load_dice([6] * 4 + [1] * 9)
    bea.does("ready", "inflict 1")
    assert "burnt out" in bea.cannot("challenge Guard/wit")
    game.wait("1h")
    assert sheet_of(guard, "office").soul == full


def test_in_feegle_it_passes_out_and_comes_round(game, bea, guard):
    bea.does("ruleset here = feegle", "chargen/quick")
    assert "rolls for no DM" in bea.cannot("wailey Guard/12 = Boo.")
    with game.committing(), SheetHandler(-guard.pk).edit("feegle") as sheet:
        sheet.drunkenness = DRUNK_BOXES
    game.load_dice([1, 1, 1] + [4, 4, 4] + [6] * DRUNK_BOXES + [1] * 9)
    bea.does("challenge Guard = The jug.", "ready")
    assert "keeps his post" in bea.cannot("consequence descriptor Soggy")
    assert "out cold" in bea.does("consequence drink")
    assert "comes round in 1 hour" in bea.cannot("challenge Guard = Again.")
    game.wait("1h")
    assert sheet_of(guard, "feegle").drunkenness == 0
    bea.does("challenge Guard = Again.")


def test_in_feegle_it_pushes_nobody_over_the_edge(game, bea, guard):
    bea.does(
        "ruleset here = feegle", "ruleset Attic = feegle", "chargen/quick", "opponent/orders Guard = none"
    )
    game.admin.does(f"sheet/set Bea/drunkenness = {DRUNK_BOXES}", f"sheet/set Bea/crivens = {CRIVENS_BOXES}")
    game.load_dice([6] * 3 + [4] * DRUNK_BOXES + [1] * 20)
    assert "Bea must flee" in bea.does("challenge Guard = The jug.", "ready")
    assert (bea.sheet["drunkenness"], bea.sheet["willpower"]) == (DRUNK_BOXES, 3)
