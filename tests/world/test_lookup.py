"""`lookup` finds plots, pages and scenes through the search index, which must follow every change to them."""

import pytest

from world.ledger import documents, index
from world.models import DocumentEntry, Plot, Revision, SceneLog, SceneRow


def finds(player, words):
    return "Nothing has" not in player.does(f"lookup {words}")


def entries():
    return set(DocumentEntry.objects.values_list())


def assert_as_if_made_afresh():
    kept = entries()
    index.fill()
    assert kept == entries()


def test_a_page_is_found_by_what_it_says_now(game, ann):
    ann.does("subject/add the old pier", "subject/desc old pier = Barnacles cover it. 金庫もある。")
    assert finds(ann, "barna COVER") and finds(ann, "庫")
    ann.does("subject/desc old pier = Limpets cover it.")
    assert finds(ann, "limpets") and not finds(ann, "barnacles")
    game.admin.does(f"subject/erase old pier = {Revision.objects.latest('pk').pk}")
    assert finds(ann, "barnacles") and not finds(ann, "limpets")
    assert_as_if_made_afresh()


def test_a_page_follows_a_merge(game, ann):
    ann.does(
        "subject/add the old pier", "subject/add the jetty", "subject/desc old pier = Barnacles cover it."
    )
    game.admin.does("subject/merge old pier = jetty")
    assert "jetty" in ann.does("lookup barnacles")
    assert_as_if_made_afresh()


def test_a_plot_is_found_once_it_is_public_and_never_by_sealed_words(game, ann):
    game.admin.does("city", "plot/draft The Culprit = It was the zookeeper.")
    number = Plot.objects.latest("pk").pk
    assert not finds(ann, "culprit")
    game.admin.does(f"plot/set {number}/sealed = yes", f"plot/start {number}")
    assert finds(ann, "culprit") and not finds(ann, "zookeeper")


def test_a_scene_is_found_by_its_latest_title_once_it_is_published(ann):
    ann.does(
        "scene/start Zeppelins", "scene/title Dirigibles", "scene/summary Hydrogen burns.", "pose waves."
    )
    number = SceneRow.objects.latest("pk").pk
    ann.does("scene/end")
    assert not finds(ann, "dirigibles")
    ann.does(f"scene/publish {number}")
    assert finds(ann, "dirigibles hydrogen") and not finds(ann, "zeppelins")
    assert_as_if_made_afresh()


def test_a_purge_takes_its_words_out_of_the_index(game, ann, bob):
    ann.does("subject/add the old pier")
    bob.does("subject/desc old pier = Grobnak was here.", "log/start Grobnak", "pose waves.", "log/stop")
    bob.does(f"log/publish {SceneLog.objects.latest('pk').pk}", "plot/start Grobnak = Grobnak wins.")
    bob.does("scene/start Grobnak", "scene/summary Grobnak again.", "pose waves.", "scene/end")
    bob.does(f"scene/publish {SceneRow.objects.latest('pk').pk}")
    assert DocumentEntry.objects.filter(words__contains="grobnak").count() == 4
    game.admin.does("purge/confirm Bob = Spam.")
    game.wait("1m")
    assert not DocumentEntry.objects.filter(words__contains="grobnak").exists()
    assert_as_if_made_afresh()


@pytest.mark.parametrize(
    ("typed", "is_found"),
    [
        ("москва", True),
        ("unter", True),
        ("lighthouse?", True),
        ("R&D", True),
        ("7", True),
        ("lightning", False),
        ("???", False),
    ],
)
def test_a_page_is_found_by_the_starts_of_its_words_however_they_are_typed(ann, typed, is_found):
    ann.does(
        "subject/add the mole", "subject/desc mole = The lighthouse has an R&D wing, room 7. Москва, Ünter."
    )
    assert ("the mole" in ann.does(f"lookup {typed}")) == is_found


def test_private_scenes_and_drafts_are_not_listed_and_so_push_nothing_out(game, ann, monkeypatch):
    monkeypatch.setattr(documents, "_MOST_READ", 2)
    ann.does("scene/start The Dark Star", "pose waves.", "scene/end")
    ann.does(f"scene/publish {SceneRow.objects.latest('pk').pk}")
    listed = entries()
    for _ in range(3):
        ann.does("scene/start Star duty", "pose waves.", "scene/end", "plot/draft Stars = They fall.")
    assert entries() == listed and "The Dark Star" in ann.does("lookup star")
