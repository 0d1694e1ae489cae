"""Plots and groups in world files, in triggers and in the builders' form."""

import pytest

from game import worldfile
from game.refusal import Refusal
from tests.crawl import logged_in
from tests.world.plots.conftest import at
from tests.world.plots.test_against_dice import FLOOD, MYSTERY
from world.models import Group, Plot
from world.worldfiles import exporting, importing, starter


def test_the_starter_season_runs_at_once_and_exports_as_it_was_imported(game, ann):
    with game.committing():
        importing.apply(worldfile.read(starter.WORLD.read_bytes()))
    started = set(Plot.objects.filter(status="open").values_list("key", flat=True))
    assert started == {
        "last-rocket",
        "harbourmaster",
        "engine",
        "flood",
        "review",
        "window",
        "jug",
        "ram",
        "sword",
    }
    assert Group.objects.count() == 5 and "The Sixth Name" in ann.does("plots")
    for again in (starter.WORLD.read_bytes(), worldfile.write(exporting.export()).encode()):
        assert importing.apply(worldfile.read(again)) == importing.UNCHANGED


def test_importing_again_changes_the_words_and_never_the_progress(game, ann, load, step):
    load(FLOOD + MYSTERY)
    step(ann, "plot/resist 1 = I dig.")
    sealed = ann.does("plot 2")
    load(FLOOD.replace("River", "Sea") + MYSTERY.replace("butler", "cook"))
    assert at() == 1 and "The Sea Rises" in ann.does("plot 1")
    assert "new commitment" in (resealed := ann.does("plot 2")) and "new commitment" not in sealed
    assert "cook" not in resealed
    with pytest.raises(Refusal, match=r"plots\.who: sealed"):
        load(MYSTERY.replace("true", "false"))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("steps = 1", "steps"),
        ('every = "often"', "every"),
        ('next = "nowhere"', "next"),
        ('group = "nobody"', "group"),
        ('changes = "No such fact."', "changes"),
        ('averted = "Phew."', "averted"),
        ("stesp = 3", "stesp"),
        ('ruleset = "chess"', "ruleset"),
    ],
)
def test_a_bad_plot_is_refused_with_its_field(load, line, said):
    with pytest.raises(Refusal, match=rf"plots\.bad.*{said}"):
        load(f'[plots.bad]\ntitle = "Bad"\nending = "Bad."\n{line}')
    assert not Plot.objects.exists()


def test_a_finished_plot_of_the_worlds_can_follow_itself(game, ann, load):
    load(FLOOD + 'next = "flood"')
    for _ in range(2):
        game.wait("3d")
    assert list(Plot.objects.order_by("id").values_list("key", "status")) == [
        (None, "ended"),
        ("flood", "open"),
    ]


def test_triggers_start_a_plot_follow_it_and_ask_about_it_and_about_groups(game, bea, load):
    load(FLOOD + 'start = false\n[groups.crew]\nname = "The Crew"\nopen = true')
    for source in (
        'on command "open sluice" if actor in crew then start plot flood',
        'on plot flood moves if plot flood at least 3 then emit "Gurgle."',
        'on plot flood ends then emit "Splash."',
    ):
        bea.does(f"trigger/add here = {source}")
    bea.does("open sluice")
    assert at() == "draft"
    bea.does("group/join crew", "open sluice")
    game.wait("3d")
    assert "Gurgle." in bea.read()
    game.wait("3d")
    assert "Splash." in bea.read()


def test_the_builders_form_names_a_bad_field_and_keeps_what_was_typed(game, ann, bea):
    assert logged_in("Ann").get("/build/plots/new/").status_code == 403
    site = logged_in("Bea")
    form = {
        "ruleset": "office",
        "title": "The Audit",
        "ending": "Audited.",
        "steps": "40",
        "beats": "One.\r\nTwo.",
    }
    refused = site.post("/build/plots/new/", form).content.decode()
    assert "steps: " in refused and "Two." in refused and not Plot.objects.exists()
    site.post("/build/plots/new/", form | {"steps": "4", "start": ""})
    assert exporting.export().plots["audit"].beats == ["One.", "Two."] and at(Plot.objects.get().pk) == 0
