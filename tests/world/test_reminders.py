import json
from pathlib import Path

import pytest

from game.conflict import Person
from game.record import subjects
from world.ledger import facts, reminders
from world.models import Mention, Subject

CASES = json.loads(Path(__file__).with_name("reminder_cases.json").read_text())


@pytest.fixture
def write(bob):
    return lambda text, **more: facts.record(text, Person(bob.id, "Bob"), "Square", **more)


@pytest.mark.parametrize("name", ["tuning", "held_out"])
def test_nine_in_ten_contradictions_bring_their_fact_and_few_other_narrations_bring_any(write, name):
    written = {write(fact): narration for fact, narration in CASES[name]["facts"].items()}
    others = CASES[name]["unrelated"]
    alone = within = 0
    for number, (fact, narration) in enumerate(written.items()):
        around = (others * 2)[number : number + 4]
        alone += fact in reminders.related(narration)
        within += fact in reminders.related(" ".join([*around[:2], narration, *around[2:]]))
    assert min(alone, within) >= 0.9 * len(written)
    assert sum(bool(reminders.related(each)) for each in others) <= 0.2 * len(others)


@pytest.mark.parametrize(
    ("fact", "text", "touches"),
    [
        ("The ferry is out of service.", "Ann boards the ferries, all in service.", True),
        ("Ann cannot whistle.", "Ann grins. She whistles a march.", True),
        ("Ann cannot whistle.", "Ann orders a coffee.", False),
        ("bob cannot whistle.", "bob orders a coffee.", False),
        ("Mary Jane Holt is tall.", "Mary Jane Holt orders a coffee.", False),
        ("It is not so.", "It is not so, and never was.", False),
        ("银行的金库从未被打开过。", "她昨晚打开了银行的金库。", True),
        ("银行的金库从未被打开过。", "他在河边喝茶。", False),
        ("Северный мост разрушен.", "Мы едем через северный мост.", True),
    ],
)
def test_the_only_fact_of_a_new_game_is_brought_by_its_words_and_not_by_a_name(write, fact, text, touches):
    written = write(fact)
    assert reminders.related(text) == [written] * touches


def test_locked_facts_come_first_and_only_standing_ones_come(write):
    locked = write("The vault door has a brass dial.", lock=1000)
    closest, void, *_ = (
        write(f"The vault door is {each}.") for each in ("steel", "tin", "red", "wide", "low")
    )
    facts.change(void, status="void")
    found = reminders.related("The vault door is steel and tin.")
    assert found[:2] == [locked, closest] and len(found) == 3 and void not in found


def test_a_fact_is_brought_by_the_claim_that_it_answered(write):
    fact = write("They will not.", answers="The dockers will strike on Monday.")
    assert reminders.related("The dockers strike at last.") == [fact]


def test_an_alias_counts_as_the_name_but_brings_nothing_alone(write):
    fact = write("Malone cannot dance.")
    subject = Subject.objects.create(name="Malone")
    for name in ("Malone", "Knuckles"):
        subject.names.create(text=name, **subjects.forms(name))
    Mention.objects.create(subject=subject, fact=fact)
    assert reminders.related("Knuckles dances all evening.") == [fact]
    assert reminders.related("Brick dances all evening.") == reminders.related("Knuckles sits.") == []


def test_an_old_fact_is_brought_from_under_many_with_each_of_its_words(write):
    old = write("The harbour crane is rusty.")
    for number in range(20):
        write(f"The harbour has berth b{number}, crate c{number} and a crane.")
    assert reminders.related("The harbour crane gleams.")[0] == old


def test_the_end_of_the_longest_narration_is_read(write):
    fact = write("The harbour crane is rusty.")
    assert reminders.related(" ".join(f"w{each}" for each in range(1800)) + ". The crane is not rusty.") == [
        fact
    ]


def test_check_shows_the_reminders_and_always_sends_them(write, bob):
    fact = write("The ferry is out of service.")
    assert "out of service" in bob.does("facts/check The ferry = in service.")
    assert bob.state["related"] == {"facts": [fact.pk]}
    assert "touches no standing fact" in bob.does("facts/check ???")
    assert bob.state["related"] == {"facts": []}
    assert "facts/check <text>" in bob.cannot("facts/check")
