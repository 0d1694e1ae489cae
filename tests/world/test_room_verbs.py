"""No room sees or swallows a line that the game would have carried out."""

from tests.stage import PASSWORD
from world.triggers import editing


def stored(game, bea, source):
    """Store a trigger without today's checks, as an earlier release would have."""
    with game.committing():
        editing.create("Bea", bea.state["room"]["id"], source)


def test_a_room_reads_no_password_or_whisper_even_from_a_refused_line(game, bea, ann):
    ann.does("den")
    for verb in ("email", "whisper", "password"):
        stored(game, bea, f'on command "{verb} <words>" then emit "Heard {{words}}"')
    ann(f"email ann@example.org = {PASSWORD}", f"password {PASSWORD} = short", "whisper Nobody = hush")
    assert "Heard" not in bea.read()


def test_a_fixed_phrase_is_the_rooms_only_when_the_game_refuses_it(bea):
    for phrase in ("roll barrel", "answer phone", "roll 2d6"):
        bea.does(f'trigger/add here = on command "{phrase}" then emit "The room answers."')
    assert "The room answers." in bea.does("roll barrel")
    assert "The room answers." in bea.does("answer phone")
    assert "The room answers." not in bea.does("roll 2d6")
