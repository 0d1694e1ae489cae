"""The ledger's rules, by example."""

import pytest

from game.clock import DAY, WEEK
from game.record import appeals, questions, vetoes
from game.record.mentions import names_any
from game.record.questions import CitedFact
from game.record.settings import SETTINGS
from game.refusal import Refusal
from game.settings import SettingValues


@pytest.mark.parametrize(
    ("text", "name", "is_named"),
    [
        ("ann’s hat falls.", "Ann", True),
        ("Annabel sings.", "Ann", False),
        ("Аnn is hanged.", "Ann", True),  # with a Cyrillic letter
        ("A\u200bnn is hanged.", "Ann", True),
        ("_Ann_ is hanged.", "Ann", True),
        ("Mary sings.", "Mary Jane", False),
        ("It is Mary  Jane!", "Mary Jane", True),
        ("Zoe sings.", "Zoë", True),
        ("昨日太郎が来た", "太郎", True),
        ("Annが来た", "Ann", True),
        ("They will not.", "Will", False),
        ("Will is hanged.", "Will", True),
        ("The door opens.", "The", False),
    ],
)
def test_a_text_names_a_character_by_their_whole_name(text, name, is_named):
    assert names_any(text, [name]) is is_named


@pytest.mark.parametrize(
    ("named", "tuned", "why"),
    [
        ({"took_part": True}, {}, "took part"),
        ({"saw_the_roll": True}, {}, "dice have been rolled"),
        ({"is_change": True}, {}, "already named you"),
        ({"is_canon": True}, {}, "canon"),
        ({"seconds_left": 0}, {}, "has passed"),
        ({}, {"rocket.veto": False}, "no vetoes"),
    ],
)
def test_who_has_no_veto(named, tuned, why):
    assert vetoes.why_not(vetoes.Named(), SettingValues(SETTINGS, {})) == ""
    assert why in vetoes.why_not(vetoes.Named(**named), SettingValues(SETTINGS, tuned))


@pytest.mark.parametrize(
    ("yes", "no", "steps", "outcome"),
    [
        (5, 0, 0.9, None),
        (2, 0, 1, "yes"),
        (1, 3, 1, "no"),
        (2, 1, 2.9, None),
        (2, 1, 3, "yes"),
        (0, 1, 3, "no"),
        (1, 1, 3, "undecided"),
        (0, 0, 3, "undecided"),
    ],
)
def test_a_lead_of_two_settles_a_question_after_one_step_and_a_majority_after_three(yes, no, steps, outcome):
    assert questions.tally(yes, no, steps) == outcome


@pytest.mark.parametrize(
    ("cited", "later", "why"),
    [
        (CitedFact(id=1, stands=False), None, "no longer stands"),
        (CitedFact(id=1, is_open_to_challenge=True), None, "still be challenged"),
        (CitedFact(id=2), CitedFact(id=1), "Only an earlier"),
        (CitedFact(id=1), CitedFact(id=2, stands=False), "nothing to strike"),
        (CitedFact(id=1), CitedFact(id=2, is_locked=True), "is not locked"),
        (CitedFact(id=1, is_locked=True), CitedFact(id=2, is_locked=True, is_canon=True), "canon"),
    ],
)
def test_what_cannot_be_cited(cited, later, why):
    with pytest.raises(Refusal, match=why):
        questions.check_citation(cited, later)


def test_an_account_asks_one_question_at_a_time_and_waits_a_week_after_losing():
    questions.check_asker(None, WEEK)
    with pytest.raises(Refusal, match="question 4 is open"):
        questions.check_asker(4, None)
    with pytest.raises(Refusal, match="in 6 days"):
        questions.check_asker(None, DAY)


@pytest.mark.parametrize(
    ("is_locked", "reminders", "is_narration", "prevails"),
    [(True, [1], True, True), (False, [1], True, False), (True, [2], True, False), (True, [1], False, False)],
)
def test_with_no_majority_only_a_locked_reminder_prevails(is_locked, reminders, is_narration, prevails):
    cited = CitedFact(id=1, is_locked=is_locked)
    assert questions.prevails_unanswered(cited, reminders, is_narration=is_narration) is prevails


@pytest.mark.parametrize(
    ("case", "why"),
    [
        ({"is_canon": True}, "canon"),
        ({"was_contested": False}, "not won in a conflict"),
        ({"took_part": True}, "took part"),
        ({"has_appealed": True}, "only once"),
        ({"has_long_lock": False}, "no lock that"),
        ({"seconds_left": 0}, "past appeal"),
    ],
)
def test_who_cannot_appeal(case, why):
    assert appeals.why_not(appeals.Case(fact=1)) == ""
    assert why in appeals.why_not(appeals.Case(fact=1, **case))
