import pytest

from game.clock import DAY, HOUR, MINUTE
from game.conflict import Verdict
from tests.game.table import rounds


@pytest.mark.parametrize(
    ("winners", "winner", "margin", "verdict"),
    [
        ("aaa", "acting", "total", Verdict("It is open.", 60 * DAY)),
        ("araa", "acting", "critical", Verdict("It is open.", 14 * DAY)),
        ("arara", "acting", "basic", Verdict("It is open.", 2 * DAY)),
        ("r==rr", "resisting", "total", Verdict("It is shut.", 60 * DAY)),
        ("aarrr", "resisting", "basic", Verdict("It is shut.", 2 * DAY)),
    ],
)
def test_the_losers_rounds_set_the_margin_and_the_lock(table, winners, winner, margin, verdict):
    table.challenge()
    table.play("Ann: bid Climber")
    table.roll(winners)
    conflict = table.conflict
    assert (conflict.winner, conflict.margin, conflict.verdict) == (winner, margin, verdict)
    assert [len(roll.faces) for roll in conflict.rolls] == [2, 1] * len(winners)


def test_no_lock_is_shorter_than_the_minimum(table):
    table.tuned["rocket.lock.basic"] = HOUR
    table.challenge()
    table.play("Ann: bid Climber")
    table.roll("arara")
    assert table.conflict.verdict.lock == DAY


def test_the_losing_side_loses_what_it_bid_and_the_winners_nothing(table):
    table.challenge()
    table.play("Ann: bid Climber, Grappling Line", "Bob: bid Brawler", "Cy: support Ann = Iron Jaw")
    table.play("Di: support Bob = Sword Cane")
    assert table.sizes() == (4, 3)
    table.roll("rrr")
    assert [table.having(name, "lost") for name in table.people] == [
        ["Climber", "Grappling Line"],
        [],
        ["Iron Jaw"],
        [],
    ]


def test_a_lender_on_the_losing_side_waits_an_hour_for_the_piece(table):
    table.challenge()
    table.play("Cy: lend Ann = Old Revolver")
    assert table.trait("Cy", "Old Revolver")["status"] == "lent"
    assert table.trait("Ann", "Old Revolver", owner="Cy")["status"] == "ready"
    table.play("Ann: bid Old Revolver")
    table.roll("rrr")
    assert table.trait("Cy", "Old Revolver")["returns"] == table.now + HOUR
    assert len(table.state("Ann")["traits"]) == 17


def test_a_loan_never_bid_goes_home_unharmed(table):
    table.challenge()
    table.play("Cy: lend Ann = Old Revolver", "Ann: bid Climber")
    table.roll("rrr")
    assert table.trait("Cy", "Old Revolver")["status"] == "ready"


def test_a_borrowed_piece_with_the_name_of_ones_own_is_a_second_die(table):
    table.challenge()
    table.play("Cy: lend Bob = Old Revolver", "Bob: bid Old Revolver, Old Revolver")
    assert table.sizes() == (1, 3)


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "Ann: bid Soft Step", "Soft Step is Stealth, and this conflict is Physical"),
        (["Ann: bid Climber"], "Ann: bid Climber", "bid already"),
        ([], "Ann: bid Climber, Climber", "bid already"),
        ([], "Ann: bid Wings", "no Trait of yours called"),
        ([], "Bob: bid B", "could mean Brawler or Built Like a Door"),
        ([], "Ann: ready", "must bid at least one"),
        ([], "Cy: bid Brawler", "support"),
        ([], "Cy: ready", "Only Ann and Bob"),
        ([], "Cy: support Ann = Brawler, Iron Jaw", "one Trait only"),
        (["Cy: support Ann = Brawler"], "Cy: support Ann = Iron Jaw", "already bid your one Trait"),
        (["Cy: support Ann = Brawler"], "Cy: lend Bob = Old Revolver", "one side only"),
        ([], "Cy: lend Ann = Brawler", "not Equipment"),
        ([], "Cy: lend Ann = Delivery Van", "is Mechanical"),
        (["Ann: bid Climber"], "Ann: concede", "the dice decide"),
        (["Bob: bid Brawler"], "Ann: stakes It is ajar.", "Bidding has begun"),
        (["Ann: extend"], "Ann: extend", "your one extension"),
        ([], "Bob: counter stealth", "during bidding"),
    ],
)
def test_refusals_say_why(table, before, move, reason):
    table.challenge()
    table.play(*before)
    assert reason in table.refusal(move)


def test_acting_waits_for_the_attribute_and_resistings_first_bid_agrees_to_it(table):
    table.challenge(agreed=False)
    assert "once Bob has answered" in table.refusal("Ann: bid Climber")
    table.play("Bob: bid Brawler")
    assert table.conflict.phase == "bidding"


@pytest.mark.parametrize(
    ("face", "attribute"), [(1, "physical"), (5, "physical"), (2, "social"), (6, "social")]
)
def test_an_odd_die_keeps_actings_attribute(table, face, attribute):
    table.challenge(agreed=False)
    table.play("Bob: counter social", "Ann: insist", dice=[face])
    assert table.conflict.attribute == attribute
    assert (table.conflict.rolls[0].side, table.conflict.rolls[0].label) == ("Bob", "attribute")


def test_silence_accepts_the_first_proposal(table):
    table.challenge(agreed=False)
    table.expire()
    assert (table.conflict.phase, table.conflict.attribute, table.conflict.rolls) == (
        "bidding",
        "physical",
        [],
    )


def test_silence_insists_against_a_counter_proposal(table):
    table.challenge(agreed=False)
    table.play("Bob: counter social")
    table.expire(dice=[4])
    assert table.conflict.attribute == "social"


def test_a_reworded_version_is_the_one_written_down(table):
    table.challenge(agreed=False)
    table.play("Bob: stakes It is welded.", "Ann: agree", "Bob: agree", "Ann: bid Climber")
    table.roll("rrr")
    assert table.conflict.verdict.text == "It is welded."


def test_any_change_to_a_pool_clears_both_and_leaves_time_to_answer(table):
    table.challenge()
    table.play("Ann: bid Climber", "Ann: ready")
    table.pass_real_time(10 * MINUTE - 1)
    table.play("Bob: bid Brawler")
    assert table.waiting() == ["Ann", "Bob"]
    assert table.conflict.deadline == table.real + MINUTE


def test_the_roll_waits_for_attentive_bystanders_until_they_pass_or_their_time_is_up(table):
    table.attentive = ["Cy", "Di"]
    table.challenge()
    table.play("Ann: bid Climber", "Ann: ready", "Bob: ready", "Cy: pass")
    assert table.waiting() == ["Di"]
    table.pass_real_time(89)
    assert not table.conflict.closed
    table.pass_real_time(1)
    assert table.conflict.closed


def test_a_last_moment_loan_can_still_be_bid(table):
    table.attentive = ["Cy"]
    table.challenge()
    table.play("Ann: bid Climber", "Ann: ready", "Bob: ready", "Cy: lend Ann = Old Revolver")
    assert "bid" in table.options("Ann")


def test_a_reminder_comes_once_shortly_before_the_deadline(table):
    table.challenge()
    for _ in range(2):
        table.pass_real_time(4 * MINUTE + 40)
    table.pass_real_time(1)
    assert [each for each in table.conflict.journal if "Reminder" in each] == [
        "Reminder: 40 seconds left for Ann and Bob."
    ]


def test_at_the_deadline_those_who_bid_nothing_bid_by_their_orders(table):
    table.sheet("Bob").orders = 2
    table.challenge()
    table.expire(dice=rounds("aaa", 4, 3))
    assert table.having("Bob", "lost") == ["Brawler", "Iron Jaw"]


def test_a_conflict_lapses_for_free_when_acting_has_no_bid(table):
    table.sheet("Ann").orders = 0
    table.challenge()
    table.play("Bob: bid all", "Cy: support Ann = Brawler")
    table.expire()
    assert (table.conflict.outcome, table.conflict.rolls, table.conflict.verdict) == ("lapsed", [], None)
    assert all(
        len(table.having(name, "ready")) == 17 and not table.sheet(name).played for name in table.people
    )


def test_conceding_as_resisting_makes_actings_version_a_fact_with_the_minimum_lock(table):
    table.challenge()
    table.play("Ann: bid all", "Cy: support Bob = Brawler", "Bob: concede")
    assert table.conflict.verdict == Verdict("It is open.", DAY)
    assert table.having("Cy", "lost") == []


def test_conceding_as_acting_calls_it_off(table):
    table.challenge()
    table.play("Bob: bid all", "Ann: concede")
    assert (table.conflict.outcome, table.conflict.verdict, table.having("Bob", "staked")) == (
        "called off",
        None,
        [],
    )
