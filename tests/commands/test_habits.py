import re

from commands import habits
from commands.manual.index import commands


def test_a_habit_leads_only_to_what_exists_and_hides_no_command(game):
    reader, verbs = game.player("Eve"), {name for each in commands() for name in (each.key, *each.aliases)}
    assert {each.partition("/")[0] for each in habits.SAME_AS.values()} <= verbs
    assert (set(habits.SAME_AS) | set(habits.NEAREST)) & verbs <= {"connect", "create"}
    for advice in {
        each for answer in habits.NEAREST.values() for each in re.findall(r"(?<!\w)'(.+?)'", answer)
    }:
        assert re.split("[ /]", advice)[0] in verbs
        if advice.startswith("help "):
            reader.does(advice)
    assert "no softcode" in reader.mistypes("@succ north=You go.")
