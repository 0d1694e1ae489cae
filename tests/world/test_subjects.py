"""Subjects through real commands and pages."""

import re
from importlib import import_module
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils.html import escape

from game.conflict import Person
from tests.pages import unlinked
from tests.test_docs import examples
from world.ledger import facts, naming
from world.models import Appearance, Fact, Mention, Subject, SubjectSweep
from world.subjects import linking

ATOM = "{http://www.w3.org/2005/Atom}"
HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def web(game):
    return Client(headers={"host": "localhost"})


@pytest.fixture
def write(game):
    """Put a fact straight into the ledger, from no room."""

    def write(text, **fields):
        with game.committing():
            return facts.record(text, Person(9999, "Zed", 9999), "Nowhere", **fields)

    return write


@pytest.fixture
def heist(ann, bob, roll):
    def heist():
        ann.does("sabotage Bob = revolver", "bid all")
        roll("aaa", bob, ann)
        assert "Heist" not in ann.does("about Bob")
        ann.does("spoils steal")

    return heist


def names_of(fact):
    return {each.name for each in naming.subjects_of(fact)}


def narrate(game, player, text):
    player.does(f"narrate {text}")
    game.wait("30m")
    return Fact.objects.latest("id")


def test_the_guide_runs(ann):
    assert "the dockers' union" in ann.does(*examples("subjects.md"), "subjects local")


def test_a_fact_is_linked_to_its_names_its_room_and_the_claim_that_it_answered(game, ann, bob):
    ann.does("npc/create Malone", "npc Malone = Hello.", "subject/add the dockers' union = the dockers")
    bob.does("narrate The dockers will burn Malone's boat.")
    ann.does("challenge Bob/social = They will not.")
    bob.does("concede")
    assert names_of(Fact.objects.get()) == {"Malone", "the dockers' union", "Gantry Square", "Ann", "Bob"}
    assert re.search(r"Locked.*locked until day.*They will not\.", ann.does("about docker"), re.DOTALL)


def test_about_follows_a_fact_from_locked_to_void(game, ann, write):
    fact = write("Ann owns the tram.", lock=3600)
    write("Ann has never seen a tram.")
    assert "owns the tram" in ann.does("about/locked me")
    game.wait("2h")
    assert "owns the tram" not in ann.does("about/locked me")
    assert "owns the tram" in ann.does("about/unlocked me")
    facts.change(Fact.objects.latest("id"), disputes=fact)
    assert "never seen" in ann.does("about/disputed me")
    game.admin.does(f"fact/void {fact.pk} = No.")
    assert "owns the tram" not in ann.does("about me")


@pytest.mark.parametrize(("limit", "size"), [("_BATCH", 2), ("_BATCH_LETTERS", 50)])
def test_a_new_subject_picks_up_older_facts_in_batches(game, ann, write, monkeypatch, limit, size):
    monkeypatch.setattr(linking, limit, size)
    for number in range(9):
        write(f"The mayor's bribe number {number} is paid.")
    ann.does("subject/add the mayor")
    mayor = Subject.objects.get(name="the mayor")
    assert 0 < mayor.mentions.count() < 9 and "still being searched" in ann.does("about mayor")
    for _ in range(5):
        game.tick()
    assert mayor.mentions.count() == 9 and not SubjectSweep.objects.exists()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("市长", "昨天市长辞职了。"),
        ("the thief's den", "The thieves' den burns."),
        ("Local 12", "Local 12 strikes."),
    ],
)
def test_older_facts_are_found_in_any_form_by_their_text_or_their_claim(ann, write, name, text):
    older = write(text), write("Not so.", answers=text)
    ann.does(f"subject/add {name}")
    assert [names_of(each) for each in older] == [{name}] * 2


def test_removing_an_alias_removes_only_the_links_that_rested_on_it(ann, bob, write):
    alone, both = write("The boss is out."), write("The mayor is the boss.")
    ann.does("subject/add the mayor = the boss")
    assert names_of(alone) == {"the mayor"}
    bob.cannot("subject/unalias boss")
    ann.does("subject/unalias boss")
    assert (names_of(alone), names_of(both)) == (set(), {"the mayor"})


def test_the_timeline_puts_real_conflicts_among_the_facts_and_pages_through_both(
    game, ann, heist, write, monkeypatch
):
    monkeypatch.setattr("world.subjects.screens._FEW", 5)
    for number in range(7):
        if number == 3:
            heist()
        write(f"Bob counts to {number}.")
    game.load_dice([6, 5, 4, 3, 2, 1, 1] * 40)
    ann.does("attack Sergeant/social", "bid all", "ready")
    first = ann.does("about Bob").partition("Timeline")[2]
    assert re.findall(r"(?:Fact|Heist) \d+", first) == ["Fact 7", "Fact 6", "Fact 5", "Fact 4", "Heist 1"]
    assert "Old Revolver is stolen by Ann" in first
    assert re.findall(r"(?:Fact|Heist) \d+", ann.does(re.search(r"about/timeline \S+ = \S+", first)[0])) == [
        "Fact 3",
        "Fact 2",
        "Fact 1",
    ]
    assert "Heist 1" in ann.does("about/timeline Bob = 4") and "Heist 1" in ann.does("about here")
    assert "Combat" not in ann.does("about me")
    assert "Heist 1" in ann.does("subject/add the revolver", "about revolver")


def test_a_feegle_feat_and_an_office_bargain_are_on_timelines(game):
    game.load_dice([1, 2, 3, 4, 5, 6] * 20)
    rob = game.player("Rob", "chalk", "chargen/quick brawler", "subject/add the sheep")
    meg, eve = (game.player(name, "office", "chargen/quick employee") for name in ("Meg", "Eve"))
    rob.does("try Lift the sheep.", "ready")
    meg.does("challenge Eve/wit = Who counts the sheep.")
    eve.does("concede")
    for _ in range(3):
        game.wait("30m")
    told = rob.does("about sheep")
    assert "Lift the sheep." in told and "Who counts the sheep." not in told  # it was conceded with no roll
    assert "Meg against Eve" in rob.does("about Meg")


def test_watchers_are_told_once_and_only_if_they_did_not_see_it(game, ann, bob, cy):
    away, blocker = game.player("Di"), game.player("Eve", "block Ann")
    ann.does("subject/add the mayor")
    for each in (ann, bob, cy, away, blocker):
        each.does("subject/watch mayor", "subject/watch Gantry")
    cy.does("home")
    away.leave()
    narrate(game, ann, "The mayor resigns.")
    assert cy.read().count("is about Gantry Square and the mayor: The mayor resigns.") == 1
    assert not any("is about" in each.read() for each in (ann, bob, blocker))
    back = game.login("Di")
    assert back.greeting.count("The mayor resigns.") == 1
    back.leave()
    assert "resigns" not in game.login("Di").greeting
    cy.does("subject/unwatch mayor", "subject/unwatch Gantry")
    narrate(game, ann, "The mayor returns.")
    assert "returns" not in cy.read()


def test_a_long_absence_is_summed_up_without_what_was_voided(game, ann, write):
    ann.does("subject/watch me")
    ann.leave()
    written = [write(f"Ann counts to {number}.") for number in range(8)]
    game.admin.does(f"fact/void {written[-1].pk} = No.")
    greeting = game.login("Ann").greeting
    assert re.findall(r"counts to (\d)", greeting) == ["5", "6"] and "5 more new facts" in greeting


def test_nobody_follows_a_character_across_a_block(ann, bob, write):
    ann.does("subject/watch Bob")
    bob.does("block Ann")
    write("Bob buys a hat.")
    assert "hat" not in ann.read()
    ann.does("subject/unwatch Bob")
    assert "block" in ann.cannot("subject/watch Bob")


def test_a_private_scenes_fact_reaches_its_subject_when_revealed_and_nothing_else_does(game, web, ann, cy):
    cy.does("subject/watch Ann")
    ann.does("scene/start Hush", "say Hush now, Ann.", "narrate Ann owns a boat.")
    game.wait("3d")
    assert "boat" not in cy.read() + cy.does("about Ann")
    ann.does("fact/reveal 1")
    page = unlinked(web.get(f"/characters/{ann.id}/subject/", follow=True).text)
    for shown in (cy.read(), cy.does("about Ann"), page):
        assert "Ann owns a boat." in shown and "Hush" not in shown


def test_nobody_takes_a_subjects_name(game, ann, bob):
    ann.does("subject/add the mayor = His Honour", "npc/create Malone", "npc Malone = Hello.")
    for name in ("Mayor", "The Mayors", "Mаyor", "His Honour", "Vault", "The Malone"):
        assert "subject" in bob.cannot(f"npc/create {name}")
        bob.cannot(f"alts/new {name}")
    game.connect().cannot("create Mayor orchid-lamp-42")
    game.admin.cannot("rename Bob = Mayor")
    for line in (
        "subject/add Bob",
        "subject/add the crook = Bob",
        "subject/alias mayor = malone",
        "subject/add mayors",
    ):
        assert "choose another name" in ann.cannot(line)
    assert not Subject.objects.filter(name="the crook").exists()
    assert "Only Bob's player" in ann.cannot("subject/add Bob = the crook")
    bob.does("alts/new Anne", "subject/alias me = Bobby")
    game.admin.does("rename Bob = Bobby")


def test_a_rename_keeps_the_subject(game, ann, bea, write):
    old = write("Ann sleeps in the den.")
    game.admin.does("rename Ann = Nancy")
    bea.does("name here = The Lair")
    assert names_of(old) == names_of(write("Nancy leaves the lair.")) == {"Nancy", "The Lair"}


def test_a_deleted_person_keeps_a_subject_only_if_the_record_has_them(ann, bob, write):
    ann.does("npc/create Malone", "npc Malone = Hello.", "npc/create Extra", "alts/new Nancy")
    fact = write("Malone owes Nancy money.")
    before = naming.subjects_of(fact)
    ann.does("npc/delete Malone", "npc/delete Extra", "alts/delete Nancy = Nancy")
    assert "former character" in bob.does("npc/create Extra", "about Nancy")
    bob.cannot("npc/create Malone")
    ann.does("alts/new Malone", "npc/create Nancy")
    assert naming.subjects_of(write("Nancy forgives Malone.")) == before


def test_a_room_carries_on_an_added_subject_and_outlives_its_destruction(game, bea, write):
    bea.does("subject/add the crypt")
    write("The crypt is haunted.")
    bea.does("dig Crypt")
    assert re.search(r"room.*haunted", bea.does("about crypt"), re.DOTALL)
    bea.does("destroy/force Crypt", "destroy/force Attic")
    assert "former room" in bea.does("about crypt")
    bea.cannot("about Attic")


def test_squatting_is_capped_and_staff_undo_it_in_one_command(game, ann, bob, monkeypatch):
    monkeypatch.setattr("world.subjects.editing._MOST_NAMES", 3)
    ann.does("subject/add Kate = Kim", "subject/alias here = Karl")
    assert "the most" in ann.cannot("subject/add Ken")
    assert "3 names" in game.admin.does("subject/purge Ann")
    bob.does("npc/create Kate", "npc/create Kim", "npc/create Karl", "about Gantry Square")


def test_staff_merge_rename_and_delete(game, web, ann, bob, write):
    ann.does("subject/add the mayor", "subject/add Grimsby")
    bob.does("subject/watch mayor")
    gone, kept = Subject.objects.filter(kind="").order_by("id")
    old = [write(text) for text in ("The mayor lies.", "Grimsby is the mayor.")]
    for line in ("merge mayor = Grimsby", "rename mayor = the boss", "purge Ann", "delete mayor"):
        bob.cannot(f"subject/{line}")
    for line in (
        "merge mayor = mayor",
        "merge Ann = mayor",
        "merge may = Grimsby",
        "delete Ann",
        "rename mayor = Bob",
    ):
        game.admin.cannot(f"subject/{line}")
    game.admin.does("subject/merge mayor = Grimsby", "subject/rename Grimsby = Lord Grim")
    assert [names_of(each) for each in (*old, write("The mayor is back."))] == [{"Lord Grim"}] * 3
    assert "is about Lord Grim" in bob.read()
    assert web.get(f"/subjects/{gone.pk}/").url == f"/subjects/{kept.pk}/"
    game.admin.does("subject/delete Grimsby")
    assert Fact.objects.count() == 3 and not Mention.objects.exists()
    assert all(word in game.admin.does("audit subject") for word in ("merge", "rename", "delete"))


def test_a_player_deletes_their_own_subject_only_on_the_first_day(game, ann):
    ann.does("subject/add the mayer", "subject/add the mayor", "subject/delete mayer")
    game.wait("25h")
    assert "for a day" in ann.cannot("subject/delete mayor")


def test_bad_input_is_refused(ann):
    for line in (
        "about",
        "about nobody",
        "about #99999",
        "about/timeline me = x",
        "about/locked",
        "subjects = x",
    ):
        ann.cannot(line)
    for line in (
        "add",
        "add = x",
        "add the",
        "alias me",
        "unalias Ann",
        "unwatch me",
        "delete",
        "add mayor = ?",
    ):
        ann.cannot(f"subject/{line}")


def test_the_pages_keep_text_as_text(web, ann, write):
    ann.does(f"subject/add {HOSTILE} = <b>bold</b>")
    write(f"{HOSTILE} is here.")
    path = f"/subjects/{Subject.objects.latest('id').pk}/"
    for each in ("/subjects/?q=bold", path, f"{path}?show=timeline&before=9"):
        text = unlinked(web.get(each).text)
        assert escape(HOSTILE) in text and HOSTILE not in text and "<b>" not in text
    assert [web.get(each).status_code for each in ("/subjects/9999/", f"{path}?show=locked&before=x")] == [
        404,
        404,
    ]


def test_the_feed_has_the_facts_that_stand_and_is_private_with_the_site(game, web, write):
    old, void, _ = write("Old."), write("Void."), write(f"{HOSTILE} in the vault.\uffff")
    Fact.objects.filter(pk=old.pk).update(recorded=None)
    game.admin.does(f"fact/void {void.pk} = No.")
    path = re.search(r'application/atom\+xml"[^>]*href="([^"]+)', web.get("/").text)[1]
    new, older = ElementTree.fromstring(web.get(path).content).findall(f"{ATOM}entry")
    assert new.findtext(f"{ATOM}summary") == f"<p>{escape(HOSTILE)} in the vault.</p>"
    assert new.find(f"{ATOM}category").get("term") == "The Vault"
    assert older.find(f"{ATOM}link").get("href") == f"http://localhost/facts/{old.pk}/"
    assert older.findtext(f"{ATOM}updated")
    game.admin.does("tune web.private = on")
    assert [web.get(each).status_code for each in (path, "/subjects/", "/subjects/1/")] == [302] * 3


def test_the_migration_makes_the_links_that_play_does(columns_of_0_2, game, ann, heist, write):
    def links():
        return (
            set(Subject.objects.values_list("name", "kind", "source", "account", "names__key")),
            set(Mention.objects.values_list("subject__name", "fact", "state")),
            set(Appearance.objects.values_list("subject__name", "conflict")),
        )

    ann.does("npc/create Malone", "alts/new Nancy", "alts/new Extra")
    write("Nancy hides Malone in the vault.", lock=3600)
    ann.does("alts/delete Nancy = Nancy", "alts/delete Extra = Extra")
    narrate(game, ann, "Bob's tram is late.")
    heist()
    played = links()
    Subject.objects.all().delete()
    Fact.objects.update(room=None)
    migration = import_module("world.migrations.0008_link_subjects")
    migration.make_subjects(apps, SimpleNamespace(connection=connection))
    migration.link_the_record(apps, None)
    assert links() == played and all(played)
