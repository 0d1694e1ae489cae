import random
import zlib
from itertools import product

import pytest
from django.db import connection

from game.conflict import Person
from game.record import searching, subjects, terms
from world.ledger import facts, index, index_sqlite, key_lists, ranking
from world.migrations.frozen import searching as frozen_searching
from world.models import Fact, FactEntry, IndexVersion, Mention, Subject


@pytest.mark.parametrize(
    ("words", "found"),
    [("VAULT", 2), ("vau door", 1), ("cafe", 1), ("doors", 1), ("ault", 0), ("金庫", 1), ("a", 2)],
)
def test_search_matches_the_starts_of_words_in_any_case_and_accent(game, bob, words, found):
    bob.does("narrate The vault doors are shut.", "narrate A café hides the vault.", "narrate 大きな金庫です")
    game.wait("30m")
    assert bob.does(f"facts {words}").count("unlocked") == found


@pytest.mark.parametrize(
    ("words", "found"), [("СЕЙФ", 1), ("закр", 1), ("ейф", 0), ("금고", 1), ("นิรภัย", 1), ("خزنة", 1)]
)
def test_search_goes_by_word_starts_in_any_script_that_has_them(game, bob, words, found):
    bob.does("narrate Сейф закрыт.", "narrate 금고가 닫혔다.", "narrate ตู้นิรภัยปิดอยู่", "narrate الخزنة مغلقة")
    game.wait("30m")
    assert bob.does(f"facts {words}").count("unlocked") == found


def test_the_ledger_is_paged(game, bob):
    bob.does(*(f"narrate Lamp {number} is lit." for number in range(25)))
    game.wait("30m")
    assert bob.does("facts lamp").count("is lit") == 20
    assert bob.does(bob.last[2].command).count("is lit") == 5


@pytest.fixture
def write(bob):
    def write(text, author="Bob", room="Square", **more):
        return facts.record(text, Person(bob.id, author), room, **more)

    return write


def every_page(typed, **how):
    pages = [ranking.page(typed, **how)]
    while pages[-1].next:
        pages.append(ranking.page(typed, after=pages[-1].next, **how))
    return [fact for page in pages for fact in page.facts]


def test_search_finds_forms_starts_authors_places_and_the_claim_answered(write, bob):
    airport = write("The airport has one thief.", "Vesper", "Control Tower")
    vault = write("They will not.", answers="The cities will open their vault.")
    wanted = {
        "airports": [airport],
        "thieves": [airport],
        "vesper's airports": [airport],
        "towers": [airport],
        "va": [vault],
        "a city opening": [vault],
        "they will": [vault],
        "airport vault": [],
        "the zq": [],
    }
    assert {typed: every_page(typed) for typed in wanted} == wanted
    assert "No fact matches" in bob.does("facts ???")


def test_a_trigger_asks_only_about_a_standing_facts_own_text(write):
    fact = write("The vault is shut.", "Vesper", "Tower", answers="The vault is open.")
    asked = ("the vau shut", "vault open", "vesper", "tower", "???")
    assert [each for each in asked if index.is_stated(each)] == ["the vau shut"]
    facts.change(fact, status="void")
    assert not index.is_stated("vault")


def test_locked_and_contested_facts_come_first_and_then_the_closest(game, write):
    locked = write("A door hides the vault.", lock=60)
    disputed = write("No door fits the vault.")
    facts.change(disputed, disputes=locked)
    phrase, brief = write("The vault door is red."), write("The door of a vault.")
    long = write("The door creaks. " + "Dust settles slowly. " * 5 + "So does the vault.")
    loose = write("The vault has a doorman.")
    assert every_page("vault door") == [locked, disputed, phrase, brief, long, loose]
    assert every_page("", disputed=True) == every_page("vault", disputed=True) == [disputed]
    game.wait("2m")
    assert every_page("vault door") == [disputed, phrase, brief, locked, long, loose]


def test_an_alias_finds_the_facts_of_its_subject(write):
    strike, dues, _ = (
        write("The dockers strike."),
        write("The dockers pay dues."),
        write("The bakers strike."),
    )
    subject = Subject.objects.create(name="dockers")
    subject.names.create(text="Local Nine", **subjects.forms("Local Nine"))
    Mention.objects.bulk_create(Mention(subject=subject, fact=each) for each in (strike, dues))
    assert every_page("local nine") == [dues, strike]
    assert every_page("Local Nine strikes") == [strike]


@pytest.mark.parametrize("most_read", [7, 400])
def test_pages_neither_repeat_nor_skip(write, monkeypatch, most_read):
    monkeypatch.setattr(ranking, "MOST_READ", most_read)
    chance, some = random.Random(1), ["lamp", "lamps", "lamplight", "oil", "oily", "wick", "soot", "glass"]
    written = [
        write(" ".join(chance.choices(some, k=chance.choice((2, 5, 20, 60)))), lock=chance.choice((0, 0, 99)))
        for _ in range(70)
    ]
    for each in written[::5]:
        facts.change(each, status="changed")
    for typed, old in product(("", "lamp", "lamp oil", "oi la", "w"), (False, True)):
        wanted = [
            each.pk
            for each in written
            if (old or each.stands) and all(f" {word}" in f" {each.text}" for word in typed.split())
        ]
        assert sorted(each.pk for each in every_page(typed, old=old)) == wanted


def test_a_page_follows_a_facts_number_or_a_fact_that_has_since_changed(write, bob):
    written = [write(f"Lamp {number} is lit.") for number in range(23)]
    assert ranking.page("lamp", after=str(written[2].pk)).facts == written[1::-1]
    first = ranking.page("lamp")
    facts.change(first.facts[-1], status="void")
    assert ranking.page("lamp", after=first.next).facts == written[2::-1]
    for cursor in ("soon", "1.99", "9" * 30):
        assert "a fact's number" in bob.cannot(f"facts lamp = {cursor}")
    assert "without the =" in bob.cannot("facts lamp = 999")


def test_a_search_that_reads_too_much_stops_and_offers_the_rest(write, bob, monkeypatch):
    monkeypatch.setattr(ranking, "MOST_READ", 5)
    write("Salt goes with peppermint.")
    for _ in range(6):
        write("Salt and pepperoni.")
    assert "Salt goes" in bob.does("facts salt goes")
    assert "None so far" in bob.does("facts salt pepperm")
    assert "Salt goes" in bob.does(bob.last[1].command)


def test_the_longest_fact_has_a_capped_index_and_is_still_found_by_its_last_word(write):
    fact = write(" ".join(f"w{each}" for each in range(1800)) + " zeppelins")
    assert len(searching.keys_of(searching.entry(fact))) == searching.MOST_KEYS
    assert every_page("zeppelin") == every_page("zep") == [fact]
    assert index.is_stated("zep")
    assert index.having("zeppelin", before=None, limit=5) == ([fact], None)


def test_having_walks_every_fact_with_a_phrases_words_newest_first(write):
    wanted = [write("The docker's union met.", lock=99), write("No.", answers="A union of dockers.")]
    write("The dockers rest.", room="Union Hall")
    write("The dockers are unionists.")
    wanted.append(write("Unions fear dockers.", status="void"))
    found, before = index.having("dockers' union", before=None, limit=2)
    while before:
        more, before = index.having("dockers' union", before=before, limit=2)
        found += more
    assert found == wanted[::-1]


def listed():
    """Each key that the index holds, with a fact's rank."""
    with connection.cursor() as cursor:
        if connection.vendor != "sqlite":
            cursor.execute("SELECT key, rank FROM world_factindex")
            return set(cursor.fetchall())
        cursor.execute("CREATE VIRTUAL TABLE temp.listed USING fts5vocab(main, world_factindex, instance)")
        found = set(cursor.execute("SELECT replace(term, '=', ' '), doc FROM temp.listed").fetchall())
        cursor.execute("DROP TABLE temp.listed")
        return found


def test_an_upgrade_indexes_old_facts_as_new_ones_are(game, columns_of_0_2, write):
    written = [write("The vaults are shut.", lock=99), write("ตู้นิรภัยปิดอยู่"), write("Сейф закрыт, ёж.")]

    def stored():
        return [listed(), *(set(model.objects.values_list()) for model in (FactEntry, Fact))]

    index.fill()
    wanted = stored()
    for fact in written:
        old = frozen_searching.entry(fact)
        FactEntry(fact=fact, rank=old.rank, terms=old.terms).save()
    Fact.objects.filter(pk=written[1].pk).update(words=" ต น รภ ยป ดอย")
    IndexVersion.objects.all().delete()
    index.fill()
    game.wait("1m")
    assert stored() == wanted


def test_an_empty_index_is_noticed_and_filled_with_no_secret(write, monkeypatch):
    monkeypatch.setattr(index, "_FILL_BATCH", 2)
    secret = write("The lamp is a bomb.", is_secret=True)
    public = [write(f"Lamp {number} is lit.") for number in range(5)]
    index.fill()
    assert index.is_filled()
    with key_lists.store().refilling():
        pass
    assert not index.is_filled()
    index.fill()
    assert every_page("lamp") == public[::-1]
    assert secret.pk not in {searching.shelf_and_id(rank)[1] for _, rank in listed()}


def test_after_many_changes_the_index_is_as_if_made_afresh(write):
    index.fill()
    chance, texts = random.Random(5), ["Lamps burn oil.", "金庫は空だ", "Wicks, and soot_2!", "???"]
    written = [write(chance.choice(texts), is_secret=number % 4 == 0) for number in range(12)]
    for _ in range(60):
        fact = chance.choice(written)
        facts.rewrite(
            fact,
            chance.choice(texts),
            "",
            status=chance.choice(("stands", "changed")),
            is_secret=fact.is_secret and chance.random() < 0.8,
        )
    kept = listed()
    index.fill()
    assert kept == listed() != set()


def test_the_keys_of_an_entry_do_not_change_without_their_version():
    entry = searching.IndexEntry(
        searching.rank_of(5, 1), " vaults shut 金庫 =vault =shut =金庫 \t bo =bo * !"
    )
    assert (
        searching.KEYS_VERSION,
        ",".join(searching.keys_of(entry)),
        zlib.crc32(terms._UNSPACED.encode()),
    ) == (
        1,
        "*,!,shut vault,shut 金庫,vault,shut,金庫,bo-,va-,vau-,vault-,sh-,shu-,金-,庫-",
        2238629948,
    )


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL vacuums by itself.")
def test_years_of_compacting_keep_the_index_small_and_readable(game):
    """Debian 12's SQLite takes an FTS5 table for corrupt after about a thousand merges of all its segments."""
    for number in range(1, 2500):
        index_sqlite.insert([(number, ["lamp", f"w{number}"])])
        while index_sqlite.compact():
            pass
    assert key_lists.ranks(key_lists.covering(["lamp"]), [range(5000)], 1) == [2499]
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT COUNT(DISTINCT segid) FROM world_factindex_idx").fetchone()[0] < 10
