from types import SimpleNamespace

import pytest

from game.record import subjects
from game.refusal import Refusal


def name(text, is_personal):
    return SimpleNamespace(text=text, is_personal=is_personal, **subjects.forms(text))


def used(text, *names):
    by_head = {}
    for each in names:
        by_head.setdefault(each.head, []).append(each)
    return [each.text for each in subjects.Reading(text).uses(by_head)]


@pytest.mark.parametrize(
    ("called", "is_personal", "text", "is_named"),
    [
        ("Malone", True, "It is MALONE’S round.", True),
        ("Malone", True, "The Malones own it.", True),
        ("Zoë", True, "zoe waves.", True),
        ("O'Brien", True, "O’Brien's hat is gone.", True),
        ("Ann", True, "Anne waves.", False),
        ("Ann", True, "The annual fair opens.", False),
        ("Rob", True, "She robs the bank that he robbed.", False),
        ("Will", True, "They will not.", False),
        ("Will", True, "They hire Will.", True),
        ("the dockers' union", False, "A docker's union forms.", True),
        ("the dockers' union", False, "The union pays no dockers.", False),
        ("The Roofs", False, "A roof falls in.", True),
        ("the thief", False, "The thieves' den burns.", True),
        ("the spy", False, "Spies meet.", True),
        ("市长", False, "昨天市长辞职了。", True),
        ("市长", False, "城市很长。", False),
        ("田中", True, "昨日田中さんが来た。", True),
        ("Ann", True, "昨天Ann来了。", True),
        ("철수", True, "철수가 왔다.", True),
        ("ตลาด", False, "ฉันไปตลาดเมื่อวาน", True),
    ],
)
def test_a_name_is_found_in_its_ordinary_forms(called, is_personal, text, is_named):
    assert bool(used(text, name(called, is_personal))) == is_named


def test_part_of_one_persons_name_is_not_another_person():
    people = name("Ann", True), name("Ann Lee", True)
    assert used("Ann Lee waves.", *people) == ["Ann Lee"]
    assert used("Ann Lee waves to Ann.", *people) == ["Ann Lee", "Ann"]


@pytest.mark.parametrize("typed", ["", "x", "12", "#mayor", "the", "all of them", "?!?", "a = b", "m" * 81])
def test_a_name_must_tell_facts_apart(typed):
    with pytest.raises(Refusal):
        subjects.checked(typed)
