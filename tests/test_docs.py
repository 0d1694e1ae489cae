import json
import re
import subprocess
import sys
from importlib import import_module

import pytest

from game import worldfile
from tests.reference import DOCS, current
from world.worldfiles import importing


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def examples(page):
    lines = "".join(blocks(page, "sayso")).splitlines()
    assert lines
    return lines


def test_the_generated_tables_are_current():
    for path in DOCS.glob("*.md"):
        assert path.read_text() == current(path.read_text()), "run: python -m tests.reference"


def test_links_between_pages_lead_somewhere():
    for path in (*DOCS.glob("*.md"), DOCS.parent / "README.md"):
        for target in re.findall(r"\]\((?!http)([^)#]+)", path.read_text()):
            assert (path.parent / target).exists(), f"{path.name}: {target}"


def test_the_builders_guides_run(game):
    bea = game.player("Bea", "city")
    game.admin.does("role Bea = builder", "share Gantry Square = Bea")
    bea.does(*examples("building.md"), "teleport The Signal Box", *examples("triggers.md"))
    assert "Bea hauls the lever." in bea.does("pull lever")


def test_the_guides_to_plots_and_groups_run(game):
    ann = game.player("Ann", "city", "chargen/quick")
    assert "will move plot 1" in ann.does(*examples("plots.md"))
    assert "open to anyone" in ann.does(*examples("groups.md"))


def test_the_scenes_guide_runs(game):
    ann, bob = (game.player(name, "city") for name in ("Ann", "Bob"))
    ann.does(*examples("scenes.md"))
    assert "Ann checks her watch." in bob.does("scene/join 1")


def test_the_community_guide_runs(game):
    assert "by invitation" in game.player("Ann").does(*examples("community.md"))


def test_the_staff_guide_runs(game):
    ann, bob = (game.player(name, "city", "chargen/quick bruiser") for name in ("Ann", "Bob"))
    ann.does("narrate It rains.")
    game.wait("30m")
    bob.does("attack Ann/social", "bid all", "ready")
    game.load_dice([6, 6, 6, 6, 1] * 3)
    ann.does("ready")
    cy = game.player("Cy", "city", "chargen/quick", "attack Sergeant/social")
    cancel = f"cancel {cy.conflict['id']}"
    game.admin.does(*(line.replace("cancel 1", cancel) for line in examples("staff.md")))


@pytest.mark.parametrize(("page", "district"), [("office.md", "office"), ("feegle.md", "chalk")])
def test_the_creation_examples_make_a_sheet(game, page, district):
    lines = re.findall(r"^    (chargen/.*)", (DOCS / page).read_text(), re.MULTILINE)
    assert "Your sheet is ready" in game.player("Eve", district).does(*lines)


def test_the_tutorial_plays_a_whole_conflict(game):
    steps = re.findall(
        r"`([^`]+)`", (DOCS / "start.md").read_text().partition("\n1. ")[2].partition("\n\n")[0]
    )
    assert " wins" in game.player("Eve").does(*(each for each in steps if each != "home"))


def test_the_world_file_example_imports_and_can_be_played(game):
    with game.committing():
        importing.apply(worldfile.read(blocks("worlds.md", "toml")[0].encode()))
    assert "Slow Eve" in game.player("Eve").does("north", "chargen/quick herder", "sheet")


def test_the_dice_checker_passes_an_honest_record_and_fails_an_altered_one(game, tmp_path):
    record = game.player(
        "Eve", "city", "chargen/quick", "attack Sergeant/social", "bid all", "ready"
    ).conflict

    def check():
        (tmp_path / "record.json").write_text(json.dumps(record))
        return subprocess.run(
            [sys.executable, "-c", *blocks("dice.md", "python"), tmp_path / "record.json"],
            capture_output=True,
            text=True,
        )

    assert check().stdout == "The dice are honest.\n"
    faces = record["rolls"][-1]["faces"]
    faces[0] = faces[0] % 6 + 1
    assert "altered" in check().stderr


def test_every_name_that_a_plugin_may_rely_on_exists():
    promised = (DOCS / "extending.md").read_text().partition("## What a plugin may rely on")[2]
    rows = [line.split("|") for line in promised.splitlines() if line.startswith("| `")]
    assert len(rows) > 20
    for row in rows:
        for module in map(import_module, re.findall("`(.+?)`", row[1])):
            assert not [name for name in re.findall("`(.+?)`", row[2]) if not hasattr(module, name)]
