"""Random play for property tests: legal moves taken from the prompts, illegal ones, and waits."""

import contextlib

from game import prompts
from game.clock import DAY, HOUR, MINUTE, WEEK
from game.refusal import Refusal

JUNK = ("", "all", "0", "7", "x = y", "Ann = all", "none", "social", "destroy", "1 = terms")


def open_conflicts(table):
    return [each for each in table.conflicts if not each.closed]


SCENES = (None, 1, 2)


def is_free(table, name, scene):
    return not table.sheet(name).retired and not any(
        each.involves(table.people[name])
        for each in open_conflicts(table)
        if table.scenes.get(each.id) == scene
    )


def wander(table, random, begin, check, steps=80):
    """`begin(first, second, seed)` tries to open a conflict in one of three scenes. `check()` runs after every step."""
    for _ in range(steps):
        roll, conflicts = random.random(), open_conflicts(table)
        if roll < 0.08:
            table.pass_game_time(random.choice((MINUTE, HOUR, DAY, WEEK)))
        elif roll < 0.14:
            table.pass_real_time(random.choice((MINUTE, 10 * MINUTE)))
        elif roll < 0.3 or not conflicts:
            table.scenes[len(table.conflicts) + 1] = scene = random.choice(SCENES)
            if len(free := [name for name in table.people if is_free(table, name, scene)]) >= 2:
                with contextlib.suppress(Refusal):
                    begin(*random.sample(free, 2), random.randbytes(32).hex())
        else:
            _move(table, random, random.choice(conflicts))
        check()
    for _ in range(12):
        table.pass_real_time(20 * MINUTE)
        check()
    assert open_conflicts(table) == []


def _move(table, random, conflict):
    name = random.choice([name for name in table.people if not table.sheet(name).retired])
    options = table.options(name, conflict)
    view = prompts.ConflictView(table.rules, table.table(conflict))
    assert view.board(full=True) and view.message(options).moves == list(options)
    if options and random.random() < 0.85:
        verbs = [
            verb for verb in options if verb not in ("concede", "refuse", "extend") or random.random() < 0.2
        ]
        option = options[random.choice(verbs or list(options))]
        command = random.choice(option.choices).command if option.choices else option.usage
        table.play(f"{name}: {command}{'words' if command.endswith(' ') else ''}", conflict=conflict.id)
    else:
        verb = random.choice(table.rules.verbs).name
        with contextlib.suppress(Refusal):
            table.play(f"{name}: {verb} {random.choice(JUNK)}".strip(), conflict=conflict.id)
            assert verb in options or verb == "pass"
