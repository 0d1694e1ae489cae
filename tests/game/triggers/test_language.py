import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import places
from game.refusal import Refusal
from game.triggers.parsing import parse, parse_lock
from game.triggers.vocabulary import VOCABULARY

AROUND = places.surroundings([["north", "n"]], lambda line: line.split()[0] == "look")


@pytest.mark.parametrize(
    ("source", "word", "advice"),
    [
        ('on entr then emit "x"', "entr", "Did you mean 'enter'?"),
        ('on enter then emmit "x"', "emmit", "Did you mean 'emit'?"),
        ('on enter thn emit "x"', "thn", "Did you mean 'then'?"),
        ('on enter iff flag x then emit "x"', "iff", "Did you mean 'if'?"),
        ('on enter if flag a adn flag b then emit "x"', "adn", "Did you mean 'and'?"),
        ("on challenge if attribute is stelth then forbid", "stelth", "Did you mean 'stealth'?"),
        ('on enter emit "x"', "emit", "'then' must come before it"),
        ("on enter then lock nort", "nort", "Did you mean 'north'?"),
        ("on enter then emit hello", "hello", "double quotes"),
        ('on enter then emit "open', '"open', "no partner"),
        ('on enter then emit "{actor.__class__}"', '"{actor', "but not {actor.__class__}"),
        ("on hour 24 then lock north", "24", "0 to 23"),
        ('on hour 3 then tell actor "x"', "tell", "needs an actor"),
        ('on enter then bonus acting 1 "x"', "bonus", "only 'on challenge'"),
        ("on challenge if winner is acting then forbid", "winner", "only 'on resolve'"),
        ("on challenge then after 1h forbid", "forbid", "cannot wait"),
        ("on enter then after 1h after 1h set x", "after 1h set", "cannot hold another"),
        ("on enter then set x for ever", "ever", "a duration"),
        ('on command "look <words>" then set x', '"look', "not one of the game's"),
        ("when enter then set x", "when", "expected 'on'"),
    ],
)
def test_an_error_points_at_the_word_and_offers_the_nearest(source, word, advice):
    with pytest.raises(Refusal) as caught:
        parse(source, AROUND)
    shown, caret = (each.text for each in caught.value.more)
    assert shown[caret.index("^") :].startswith(word)
    assert advice in caught.value.message


@pytest.mark.parametrize(
    ("source", "budget"),
    [
        (f'on enter then emit "{"x" * 1000}"', "too long"),
        ("on enter then " + "set x; " * 11, "at most 10 effects"),
        (f"on enter if {'not ' * 7}flag x then set y", "at most 6 deep"),
    ],
)
def test_budgets(source, budget):
    with pytest.raises(Refusal, match=budget):
        parse(source)


class Flags:
    def __init__(self, names):
        self.counter = lambda name: int(name in names)


@pytest.mark.parametrize(
    ("condition", "true_for"),
    [
        ("flag a or flag b and flag c", {"a", "bc", "ab", "ac", "abc"}),
        ("(flag a or flag b) and not flag c", {"a", "b", "ab"}),
    ],
)
def test_not_binds_before_and_and_and_before_or(condition, true_for):
    script = parse(f"ON Enter IF {condition} THEN emit “x”;")
    assert {
        each for each in ("", "a", "b", "c", "ab", "ac", "bc", "abc") if script.holds(Flags(each))
    } == true_for


WORDS = sorted(
    {part for words in VOCABULARY.values() for word in words for part in word.pattern if "{" not in part}
)
PIECES = [
    *WORDS,
    *re.findall(r"\S+", 'on if then and or not ( ) ; 1 -3 99 2h days north x >= acting "a" "" "{ “'),
    *[
        "in zone",
        "world",
        "zone",
        "april",
        "monday",
        "staff",
        '"a <number>"',
        '"<words>"',
        '"{counter world x}"',
    ],
]


@pytest.mark.slow
@settings(max_examples=1500)
@given(
    st.sampled_from(["", "on ", "on enter then ", "on resolve if ", "on every 1h in zone then "]),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=9),
    st.sampled_from(["", " then set x"]),
)
def test_any_text_is_a_trigger_or_a_refusal(start, pieces, end):
    with contextlib.suppress(Refusal):
        assert parse(start + " ".join(pieces) + end, AROUND).effects
    with contextlib.suppress(Refusal):
        assert parse_lock(" ".join(pieces), AROUND).condition
