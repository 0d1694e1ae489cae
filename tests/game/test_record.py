"""The ledger's rules, by example."""

import pytest

from game.record import questions, second_looks, vetoes
from game.record.mentions import names_any, speaks_of_self
from game.record.questions import CitedFact
from game.record.settings import SETTINGS
from game.refusal import Refusal
from game.settings import SettingValues


@pytest.mark.parametrize(
    ("text", "name", "is_named"),
    [
        ("Ann’s hat falls.", "Ann", True),
        ("A rose grows here.", "Rose", False),
        ("ROSE IS HANGED.", "Rose", True),
        ("Ask de Vries.", "de Vries", True),
        ("bob is hanged.", "bob", True),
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
        ({"is_canon": True}, {}, "canon"),
        ({"seconds_left": 0}, {}, "has passed"),
        ({}, {"rocket.veto": False}, "no vetoes"),
    ],
)
def test_who_has_no_veto(named, tuned, why):
    assert vetoes.why_not(vetoes.Named(), SettingValues(SETTINGS, {})) == ""
    assert why in vetoes.why_not(vetoes.Named(**named), SettingValues(SETTINGS, tuned))


@pytest.mark.parametrize(
    ("yes", "no", "steps", "is_locked", "outcome"),
    [
        (5, 0, 0.9, False, None),
        (2, 0, 1, False, "yes"),
        (9, 0, 1, True, "undecided"),
        (1, 3, 1, True, "no"),
        (2, 1, 2.9, False, None),
        (2, 1, 3, False, "undecided"),
        (0, 0, 3, False, "undecided"),
    ],
)
def test_only_a_lead_of_two_strikes_a_text_and_only_if_it_has_no_lock(yes, no, steps, is_locked, outcome):
    assert questions.tally(yes, no, steps, is_for_the_dice=is_locked) == outcome


@pytest.mark.parametrize(
    ("cited", "later", "why"),
    [
        (CitedFact(id=1, stands=False), None, "no longer stands"),
        (CitedFact(id=2), CitedFact(id=1), "Only an earlier"),
        (CitedFact(id=1), CitedFact(id=2, stands=False), "nothing to strike"),
        (CitedFact(id=1), CitedFact(id=2, is_canon=True), "canon"),
    ],
)
def test_what_cannot_be_cited(cited, later, why):
    with pytest.raises(Refusal, match=why):
        questions.check_citation(cited, later)


@pytest.mark.parametrize(
    ("case", "why"),
    [
        ({"is_canon": True}, "canon"),
        ({"was_ever_true": False}, "nothing to deny"),
        ({"is_author": True}, "your own"),
        ({"took_part": True}, "took part"),
        ({"watched": True}, "watched"),
        ({"is_in_time": False}, "past objection"),
    ],
)
def test_who_has_no_second_look(case, why):
    assert second_looks.why_not(second_looks.Case(fact=1)) == ""
    assert why in second_looks.why_not(second_looks.Case(fact=1, **case))


@pytest.mark.parametrize(
    ("text", "is_about_author"),
    [
        ("No, I do.", True),
        ("My key fits.", True),
        ("It is mine.", True),
        ("The mine floods.", False),
        ("Mimi.", False),
    ],
)
def test_a_text_in_the_first_person_is_about_its_author(text, is_about_author):
    assert speaks_of_self(text) is is_about_author
