import pytest

from game.clock import DAY, HOUR, WEEK
from game.refusal import Refusal
from game.rocket import combat, heist, sheets

BASIC, CRITICAL, TOTAL = "arara", "araa", "aaa"
GUN, VAN, COAT = "Old Revolver", "Delivery Van", "Dark Overcoat"
BIDS = {"stealth": "Soft Step", "technological": "Blinds Cameras", "social": "Forgettable"}


def rob(table, winners, spoils=None, piece=GUN, victim="Bob", before=()):
    table.open("Ann", victim, heist.heist, piece)
    table.play(f"Ann: bid {BIDS[table.conflict.attribute]}", *before)
    table.roll(winners)
    if spoils:
        table.play(f"Ann: spoils {spoils}")


def away(table, name="Bob"):
    return {
        each["name"]: (each["status"], each["returns"])
        for each in table.state(name)["traits"]
        if each["status"] != "ready"
    }


@pytest.mark.parametrize(
    ("winners", "spoils", "expected"),
    [
        (BASIC, None, {GUN: ("disabled", DAY)}),
        (CRITICAL, f"disable {GUN}", {GUN: ("disabled", WEEK)}),
        (CRITICAL, f"disable {VAN}, {GUN}", {VAN: ("disabled", DAY), GUN: ("disabled", 2 * DAY)}),
        (CRITICAL, f"steal {GUN}", {GUN: ("stolen", DAY)}),
        (TOTAL, "destroy", {GUN: ("destroyed", None)}),
        (TOTAL, f"disable {GUN}, {VAN}", {GUN: ("disabled", WEEK), VAN: ("disabled", 2 * WEEK)}),
        (
            TOTAL,
            f"disable {GUN}, {VAN} and {COAT}",
            {GUN: ("disabled", DAY), VAN: ("disabled", 2 * DAY), COAT: ("disabled", 3 * DAY)},
        ),
        (TOTAL, "steal", {GUN: ("stolen", WEEK)}),
        (TOTAL, f"steal {GUN}, {VAN}", {GUN: ("stolen", DAY), VAN: ("stolen", 2 * DAY)}),
    ],
)
def test_every_row_of_the_spoils_table(table, winners, spoils, expected):
    rob(table, winners, spoils)
    assert (table.conflict.closed, away(table)) == (True, expected)
    table.pass_game_time(2 * WEEK)
    assert away(table) == ({} if spoils != "destroy" else expected)


@pytest.mark.parametrize(
    ("winners", "spoils", "reason"),
    [
        (CRITICAL, "destroy", "cannot destroy"),
        (CRITICAL, f"steal {GUN}, {VAN}", "cannot steal 2 pieces"),
        (TOTAL, f"steal {GUN}, {VAN}, {COAT}", "cannot steal 3 pieces"),
        (TOTAL, f"disable {VAN}", "must be among"),
        (TOTAL, f"disable {GUN}, Little Black Book", "cannot be taken"),
        (TOTAL, f"disable {GUN}, {GUN}", "twice"),
    ],
)
def test_spoils_beyond_the_menu_are_refused(table, winners, spoils, reason):
    rob(table, winners)
    assert reason in table.refusal(f"Ann: spoils {spoils}")
    assert "Only the winner" in table.refusal("Bob: spoils disable")


def test_a_silent_winner_disables_the_named_piece_at_most_weekly(table):
    rob(table, TOTAL)
    table.expire()
    assert away(table) == {GUN: ("disabled", WEEK)}


@pytest.mark.parametrize(
    ("piece", "verb", "reason"), [("Brawler", "heist", "not Equipment"), (GUN, "hack", "sabotage Bob")]
)
def test_the_target_must_be_equipment_of_the_right_kind(table, piece, verb, reason):
    with pytest.raises(Refusal, match=reason):
        table.open("Ann", "Bob", heist.heist, piece, verb)


def test_a_piece_both_lost_as_a_bid_and_hit_is_away_for_the_longer_time(table):
    rob(table, BASIC, piece=COAT, before=[f"Bob: bid {COAT}"])
    table.pass_game_time(HOUR)
    assert (away(table), [each for each in table.news if each.sheet == 2]) == ({COAT: ("disabled", DAY)}, [])


def test_a_piece_already_gone_cannot_be_attacked_on_either_sheet(table):
    table.tuned["guard.victim"] = 0
    rob(table, TOTAL, "steal")
    for victim in ("Bob", "Ann"):
        with pytest.raises(Refusal, match="stolen already"):
            table.open("Di", victim, heist.heist, GUN)


def test_a_stolen_piece_can_be_bid_but_not_lent(table):
    rob(table, TOTAL, "steal")
    table.challenge("Cy", "Di")
    assert "not lend it" in table.refusal(f"Ann: lend Cy = {GUN}")
    table.play(f"Ann: support Cy = {GUN}")
    assert table.sizes() == (2, 1)


def test_a_stolen_piece_lost_by_the_thief_joins_their_queue_and_still_goes_home_ready_on_time(table):
    rob(table, CRITICAL, "steal")
    table.pass_game_time(DAY - HOUR / 2)
    table.challenge("Ann", "Cy")
    table.play(f"Ann: bid {GUN}, Climber")
    table.roll("rrr")
    assert table.trait("Ann", GUN, owner="Bob")["status"] == "lost"
    assert table.trait("Ann", "Climber")["returns"] == table.now + 2 * HOUR
    table.pass_game_time(HOUR)
    assert (away(table), away(table, "Ann"), len(table.state("Ann")["traits"])) == ({}, {}, 17)


def test_a_stolen_piece_that_falls_due_while_bid_goes_home_when_that_conflict_ends(table):
    rob(table, CRITICAL, "steal")
    table.challenge("Ann", "Cy")
    table.play(f"Ann: bid {GUN}")
    table.pass_game_time(DAY)
    assert (away(table), table.sizes()) == ({GUN: ("stolen", None)}, (2, 1))
    table.roll("rrr")
    assert away(table) == away(table, "Ann") == {}


def test_a_piece_counts_as_disabled_once_its_thief_leaves_play(table):
    rob(table, TOTAL, "steal")
    table.sheet("Ann").retired = "Gone."
    table.pass_game_time(0)
    assert away(table) == {GUN: ("disabled", WEEK)}


def test_several_schedules_run_side_by_side_and_follow_their_own_rates(table):
    table.tuned["guard.victim"] = 0
    rob(table, CRITICAL, "disable", before=["Bob: bid Knows the Alleys"])
    rob(table, BASIC, piece=VAN)
    table.tuned["rocket.recovery.critical"] = 2 * HOUR
    assert away(table) == {
        GUN: ("disabled", 2 * HOUR),
        VAN: ("disabled", DAY),
        "Knows the Alleys": ("lost", HOUR),
    }


def test_a_destroyed_piece_is_replaced_after_sixty_days(table):
    rob(table, TOTAL, "destroy")
    table.pass_game_time(59 * DAY)
    with pytest.raises(Refusal, match="in 1 day"):
        table.change("Bob", sheets.replace, GUN, "Shotgun")
    table.pass_game_time(DAY)
    table.change("Bob", sheets.replace, GUN, "Shotgun")
    assert table.trait("Bob", "Shotgun") | {"returns": 0} == {
        "name": "Shotgun",
        "attribute": "physical",
        "equipment": "gear",
        "prize": False,
        "status": "ready",
        "returns": 0,
    }


def test_silence_turns_destruction_into_a_weekly_disable_once_a_week(table):
    table.tuned["guard.victim"] = 0
    for piece in (GUN, VAN):
        table.open("Ann", "Bob", heist.heist, piece)
        table.play("Ann: bid all")
        table.expire(dice=([6] * 6 + [1] * (3 if piece == GUN else 1)) * 3)
        table.play("Ann: spoils destroy")
    assert (away(table)[GUN], away(table)[VAN]) == (("disabled", WEEK), ("destroyed", None))


@pytest.mark.parametrize(("winners", "bonus"), [("rarar", 1), ("rarr", 2), ("rrr", 3)])
@pytest.mark.parametrize(
    ("piece", "attribute", "wrong"),
    [
        (GUN, "social", "technological"),
        (GUN, "physical", "intellectual"),
        ("Little Black Book", "social", "physical"),
        ("Little Black Book", "technological", "intellectual"),
        ("Dockers' Union", "social", "physical"),
        ("Dockers' Union", "intellectual", "technological"),
    ],
)
def test_a_failed_heist_gives_the_victim_one_follow_up_combat(table, piece, attribute, wrong, winners, bonus):
    rob(table, winners, piece=piece)
    for target, chosen in (("Ann", wrong), ("Cy", attribute)):
        table.open("Bob", target, combat.attack, chosen)
        assert table.sizes() == (1, 1)
        table.play("Bob: concede")
    table.open("Bob", "Ann", combat.attack, attribute)
    assert table.sizes() == (1 + bonus, 1)
    table.play(f"Bob: {table.options('Bob')['bid'].choices[0].command}")
    table.roll("rrr")
    assert table.state("Bob")["bonuses"] == []


def test_bonuses_do_not_stack_and_lapse_after_a_week(table):
    rob(table, "rrr")
    table.pass_game_time(DAY)
    rob(table, "rarar")
    assert table.state("Bob")["bonuses"] == [
        {"against": "Ann", "dice": 3, "attributes": ["social", "physical"], "until": WEEK}
    ]
    table.pass_game_time(6 * DAY)
    assert table.state("Bob")["bonuses"] == []


def test_a_robbed_character_is_safe_for_twelve_hours_unless_they_start_a_heist(table):
    rob(table, BASIC)
    table.open("Di", "Bob", heist.heist, VAN)
    assert "in 12 hours" in table.conflict.guard
    table.play("Bob: refuse")
    table.open("Bob", "Cy", heist.heist, GUN)
    table.play("Bob: concede")
    table.open("Di", "Bob", heist.heist, VAN)
    assert "cannot be conceded" in table.refusal("Bob: concede")
