import re

import pytest
from django.test import Client

from commands.manual import index
from commands.manual.entries import HelpEntry
from commands.manual.pages import pages
from game.text import squeeze

pytestmark = pytest.mark.slow

DISTRICTS = {"rocket": "city", "office": "office", "feegle": "chalk"}


def test_every_entry_renders_whole(game):
    reader = game.player("Reader")
    for command in index.commands():
        entry = HelpEntry.of(command)
        shown = squeeze(reader.does(f"help {entry.key} {entry.category}"))
        words = command.__doc__.replace("Usage:", "").replace("Example:", "").split()
        assert entry.usage and all(word in shown for word in words), entry.key


def test_every_page_and_section_can_be_read(game):
    reader = game.player("Reader")
    for name, page in pages().items():
        assert page.title in reader.does(f"help {name}")
        for section in page.sections:
            assert section in reader.does(f"help {name} {section}")


def test_every_link_in_a_page_leads_somewhere_on_the_web(game):
    web = Client()
    shown = (web.get(f"/help/{name}/").text.partition("<main")[2] for name in pages())
    links = {each for html in shown for each in re.findall(r'<a href="(?!https?:|#)([^"]+)"', html)}
    assert "/help/community/" in links
    assert not [each for each in links if web.get(each).status_code != 200]


@pytest.mark.parametrize("topic", ["browser", "subjects", "email"])
def test_a_newcomers_topic_is_found(game, topic):
    assert topic in game.player("Reader").does(f"help {topic}").lower()


def test_help_that_the_game_points_to_exists(game):
    from tests.e2e.harness import ROOT

    reader = game.player("Reader")
    sources = [
        path.read_text() for folder in ("game", "world", "commands") for path in (ROOT / folder).rglob("*.py")
    ]
    for topic in {each for text in sources for each in re.findall(r"""['"]help ([a-z]+)['"]""", text)}:
        reader.does(f"help {topic}")


@pytest.mark.parametrize(
    "category",
    [
        "general",
        "talk",
        "scenes",
        "people",
        "post",
        "character",
        "conflict",
        "facts",
        "account",
        "staff",
        "building",
        *DISTRICTS,
    ],
)
def test_every_example_parses(game, category):
    """An example may be refused for want of a conflict, but never for its form."""
    district = DISTRICTS.get(category, "city")
    game.player("Bob", district, "chargen/quick bruiser" if district == "city" else "chargen/quick")
    game.admin.does(district, "chargen/quick")
    for entry in map(HelpEntry.of, index.commands()):
        for example in entry.examples if entry.category == category else ():
            player = game.connect() if entry.key in ("create", "connect") else game.admin
            player(example)
            assert not player.refused or not (set(entry.usage) & set(player.last)), example
