"""Every public name of every release still imports, and takes the calls that it took."""

from itertools import takewhile

import pytest

from tests.surface.snapshot import HERE, parameters, resolve


def _positional(words):
    return [each.rstrip("=") for each in takewhile(lambda word: not word.startswith("*"), words)]


def takes_the_same_calls(old, new):
    kept = all(word in new or f"{word}=" in new for word in old if word != "*")
    nothing_more_needed = all(word in old or word.endswith("=") or word.startswith("*") for word in new)
    return kept and nothing_more_needed and _positional(new)[: len(_positional(old))] == _positional(old)


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("who text= * sure", True),
        ("who text= more= * sure= also=", True),
        ("who text * sure", False),
        ("person text= * sure", False),
        ("who more= text= * sure", False),
        ("who text= * sure also", False),
        ("who * text= sure", False),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(new, fits):
    assert takes_the_same_calls(["who", "text=", "*", "sure"], new.split()) is fits


def test_released_names_still_work():
    released = [line for snapshot in HERE.glob("*.txt") for line in snapshot.read_text().splitlines()]
    assert released
    broken = []
    for line in released:
        path, callable_, words = line.rstrip(")").partition("(")
        try:
            now = parameters(resolve(path))
        except (ImportError, AttributeError) as error:
            broken.append(f"{path}: {error}")
            continue
        if callable_ and (now is None or not takes_the_same_calls(words.replace(",", "").split(), now)):
            broken.append(f"{line} now takes {now}")
    assert not broken, "\n".join(broken)
