"""What a challenge can put at stake."""

import pytest

from game.clock import DAY
from game.conflict import Claim, Verdict
from game.rocket import narrative


def challenge(table, version="Someone is hanged.", *, narration=True):
    def opener(at):
        at.conflict.claim = Claim(1, narration)
        narrative.challenge(at, "physical", version, "Coffee is ordered.")

    table.open("Ann", "Bob", opener)


@pytest.mark.parametrize(
    ("narration", "winners", "verdict"),
    [
        (True, "aaa", Verdict("Not so: Coffee is ordered.", 60 * DAY)),
        (True, "rrr", Verdict("Coffee is ordered.", DAY)),
        (False, "aaa", None),
        (False, "rrr", None),
    ],
)
def test_a_refused_version_is_a_plain_denial_and_bids_are_lost_as_usual(table, narration, winners, verdict):
    challenge(table, narration=narration)
    table.play("Bob: refuse", "Bob: bid Brawler", "Ann: bid Climber")
    table.roll(winners)
    assert table.conflict.verdict == verdict
    assert table.having("Ann", "lost") + table.having("Bob", "lost") == [
        "Brawler" if "a" in winners else "Climber"
    ]


@pytest.mark.parametrize("move", ["agree", "bid Brawler", "ready", "refuse"])
def test_a_version_can_be_refused_only_before_it_is_accepted(table, move):
    challenge(table)
    assert "nothing for you to refuse" in table.refusal("Ann: refuse")
    table.play(f"Bob: {move}")
    assert "nothing for you to refuse" in table.refusal("Bob: refuse")


def test_a_counter_proposal_accepts_nothing(table):
    challenge(table)
    table.play("Bob: counter social", "Ann: agree", "Ann: bid all", "Ann: ready", "Bob: refuse")
    assert table.conflict.is_denial and "Ann" in table.waiting()


@pytest.mark.parametrize("narration", [True, False])
@pytest.mark.parametrize("before", [(), ("Bob: counter social", "Ann: agree"), ("Ann: fight",)])
def test_silence_always_refuses_a_version(table, narration, before):
    challenge(table, "The cup is empty.", narration=narration)
    table.play(*before)
    table.expire()
    assert table.conflict.versions["acting"] == "Not so: Coffee is ordered."


def test_conceding_after_a_refusal_lets_only_the_denial_stand(table):
    challenge(table)
    table.play("Bob: refuse", "Bob: concede")
    assert table.conflict.verdict == Verdict("Not so: Coffee is ordered.", DAY)


@pytest.mark.parametrize(
    ("answer", "version"), [("agree", "Tea."), ("bid Brawler", "No."), ("refuse", "No.")]
)
def test_a_rewording_needs_agree_and_a_bid_does_not_stand_for_that(table, answer, version):
    challenge(table, "No.")
    table.play("Bob: agree", "Ann: stakes Tea.", f"Bob: {answer}")
    assert (table.conflict.versions["acting"], table.conflict.proposed) == (version, {})


def test_an_agreed_rewording_takes_the_place_of_a_denial(table):
    challenge(table)
    table.play("Bob: refuse", "Ann: stakes Tea.", "Bob: agree", "Ann: bid Climber")
    table.roll("rrr")
    assert table.conflict.verdict.lock == 60 * DAY
