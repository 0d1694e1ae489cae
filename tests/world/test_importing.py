"""What a world file adds, changes, removes and keeps."""

from pathlib import Path

import pytest

from game import worldfile
from game.refusal import Refusal
from world.core import settings
from world.worldfiles import exporting, importing, planning, starter

LINER = starter.WORLD.with_name("liner.toml")
SHED = """
[rooms.shed]
name = "Shed"
exits = [{ name = "east", to = "shed" }, { name = "west", to = "shed" }]
triggers = ['on enter then emit "Creak."', 'on leave then emit "Slam."']
details = { rake = "Rusty." }
"""


def read(source):
    data = source.read_bytes() if isinstance(source, Path) else source.encode()
    return worldfile.read(data, settings=settings.declared())


@pytest.fixture
def bring_in(game):
    def bring_in(source, **options):
        with game.committing():
            return importing.apply(read(source), **options)

    return bring_in


def test_an_import_removes_what_a_file_brought_and_keeps_what_was_built_in_play(game, bring_in):
    bring_in(SHED)
    game.admin.does(
        "teleport Shed",
        "dig Loft = ladder, down",
        "desc here = Cobwebs.",
        "detail/set here/spade = Bright.",
        'trigger/add on say "boo" then emit "Eek."',
    )
    later = (
        SHED.replace(', { name = "west", to = "shed" }', "").replace("Slam", "Bang").replace("Rusty", "Bent")
    )
    before = exporting.export()
    assert planning.plan(read(later)).listing() == [
        "Add:",
        '  room shed: trigger on leave then emit "Bang."',
        "Change:",
        "  room shed: detail rake, text",
        "Remove:",
        '  room shed: trigger on leave then emit "Slam."',
        "  room shed: exit west",
        "Keep, since it was built in play (--prune would remove it):",
        '  room shed: trigger on say "boo" then emit "Eek."',
        "  room shed: exit ladder",
        "  room shed: detail spade",
        "  room shed: description",
    ]
    assert exporting.export() == before
    bring_in(later)
    assert game.admin.state["room"]["exits"] == ["east", "ladder"]
    assert "Cobwebs." in game.admin.does("look") and "3, by admin" in game.admin.does("trigger/list")
    assert "Nothing changed" in bring_in(later)
    bring_in(later, prune=True)
    assert exporting.export().rooms["shed"] == read(later).rooms["shed"]


def test_a_file_that_clashes_with_what_was_built_is_refused_whole(game, bring_in):
    bring_in(SHED)
    game.admin.does("teleport Shed", "open ladder;up = here")
    with pytest.raises(Refusal, match=r"built there in play.*exit called 'up'"):
        bring_in('[settings]\ngame.name = "New"\n' + SHED.replace("west", "up"))
    assert settings.rates()[settings.NAME] == "Sayso"


def test_a_whole_theme_goes_in_and_comes_out_the_same(game, bring_in):
    bring_in(LINER)
    game.admin.does("teleport The Purser's Passage", "unlock strongroom", "tune game.welcome = 5%%r%rTwo.")
    exported, wanted = exporting.export(), read(LINER)
    assert read(worldfile.write(exported)) == exported
    assert exported.help == wanted.help and exported.rooms["saloon"] == wanted.rooms["saloon"]
    assert wanted.subjects.items() <= exported.subjects.items() and set(wanted.facts) <= set(exported.facts)
    assert "Nothing changed" in bring_in(worldfile.write(exported))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            '[settings]\ngame.nmae = "X"',
            "settings.game.nmae: There is no such setting. Did you mean 'game.name'?",
        ),
        ('[settings]\n"timer.step" = "soon"', "settings.timer.step: 'soon' is not a duration"),
        ('[help]\n"two words" = "x"', "help: 'two words' cannot be a help topic"),
        ("[subjects]\nmayor = 3", "subjects.mayor: Each value here should be text"),
        (SHED.replace('"shed" }]', '"shed", lock = "hold 1" }]'), "rooms.shed.exits[2]: At character 1"),
        (
            SHED + '[rooms.b]\nname = "B"\nruleset = "rocket"\n'
            'opponents = [{ name = "Tom", template = "bruiser", patrol = ["shed"] }]',
            "rooms.b.opponents[1]: The patrol has the room 'shed', which does not play rocket",
        ),
    ],
)
def test_a_bad_part_is_refused_with_its_place(game, source, message):
    with pytest.raises(Refusal) as caught:
        read(source)
    assert message in caught.value.message
