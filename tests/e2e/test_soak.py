"""Twelve clients play all three rulesets while the Server and the Portal are killed and reloaded.

Each client plays in its room and in a scene of its district's, so it is often in two conflicts at once.
SAYSO_TEST_KILLS sets the least number of kills; a reload follows every third, and the run goes on until each
ruleset has rolled. The clients' choices are seeded; the dice and the timing are real.
"""

import contextlib
import itertools
import os
import sqlite3
import threading
import time
from collections import Counter
from random import Random

from msgspec import json

from game import dice
from game.registry import RULESETS
from tests.e2e.harness import PATIENCE

KILLS = int(os.environ.get("SAYSO_TEST_KILLS", 3))
CAST = {"city": 6, "office": 3, "chalk": 3}


class Bot(threading.Thread):
    """Plays from the options that it is sent, and remembers all that it saw confirmed."""

    def __init__(self, server, name, district, rivals, scene):
        super().__init__(daemon=True)
        self.server, self.player, self.district, self.rivals = server, name, district, rivals
        self.random, self.scene = Random(name), scene
        self.client, self.failure, self.stopping = None, None, False
        self.seen, self.said, self.clock = [], [], []
        self.turns, self.turned = 0, threading.Condition()
        self.numbers = itertools.count()

    def run(self):
        while not self.stopping:
            try:
                self.client = self.client or self.server.login(self.player)
                self.take_turn()
            except OSError:
                self.hang_up()
                time.sleep(0.2)  # knocking at a closed port: there is nothing to wait on
            except AssertionError as failure:
                self.failure, self.stopping = failure, True
            else:
                with self.turned:
                    self.turns += 1
                    self.turned.notify_all()

    def hang_up(self):
        if self.client:
            self.note()
            self.client.close()
        self.client = None

    def note(self):
        messages, self.client.messages = self.client.messages, []
        self.seen += [state for name, state in messages if name == "Conflict"]
        self.clock += [state["now"] for name, state in messages if name == "Clock"]

    def take_turn(self):
        client, words = self.client, f"{self.player} {next(self.numbers)}"
        if f'"{words}"' in client.do(f"say {words}"):
            self.said.append(f'"{words}"')
        assert "went wrong" not in client.do(self.choose()) + client.do("time")
        self.note()

    def choose(self):
        state, pick = self.client.state, self.random.choice
        options = [each for each in state.get("Conflict", {}).get("options", ()) if each["verb"] != "extend"]
        if state["Sheet"]["retired"]:
            return "chargen/quick"
        if not state["Room"]["ruleset"]:
            return self.district
        if self.random.random() < 0.1:
            return "scene room" if state["Scenes"]["focus"] else f"scene {self.scene}"
        if options and self.random.random() < 0.9:
            option = pick(options[:3] + [each for each in options if each["verb"] == "ready"] * 2)
            command = pick(option["choices"])["command"] if option["choices"] else option["usage"]
            return (
                f"scene {state['Conflict']['scene'] or 'room'} = {command}{'words' * command.endswith(' ')}"
            )
        rival, attribute = pick(self.rivals), pick(state["Room"]["attributes"] or [""])
        piece = pick(
            ("Old Revolver", "Delivery Van", "Little Black Book", "Dockers' Union", "Police Scanner")
        )
        starts = {
            "city": [
                "narrate It is so.",
                f"challenge {rival}/{attribute} = It is not.",
                f"heist {rival} = {piece}",
                f"attack {rival}/{attribute}",
            ],
            "office": [f"challenge {rival}/{attribute}", "sick"],
            "chalk": ["try Lift it.", f"wailey {rival}/4 = A dog.", f"challenge {rival} = The jug."],
        }
        return pick(starts[self.district])

    def await_turns(self, count):
        with self.turned:
            wanted = self.turns + count
            assert self.turned.wait_for(lambda: self.turns >= wanted, 2 * PATIENCE), (
                self.failure or f"{self.player} is stuck"
            )


def snapshot(server):
    """The database at one instant, read from outside the game."""
    if url := server.env.get("SAYSO_DATABASE_URL"):
        import psycopg

        database = psycopg.connect(url, options=r"-c default_transaction_isolation=repeatable\ read")
    else:
        database = sqlite3.connect(server.data / "sayso.sqlite3")
        database.execute("BEGIN")
    with contextlib.closing(database):

        def rows(query):
            return database.execute(query).fetchall()

        conflicts = rows("SELECT id, ruleset, document FROM world_conflictrow")
        sheets = rows("SELECT ruleset, document FROM world_sheetrow")
        return (
            {key: json.decode(text, type=RULESETS[name].conflict_type) for key, name, text in conflicts},
            [(name, json.decode(text, type=RULESETS[name].sheet_type)) for name, text in sheets],
            Counter(
                text.partition("says, ")[2]
                for (text,) in rows("SELECT text FROM world_utterance WHERE kind = 'say'")
            ),
            Counter(
                key for (key,) in rows("SELECT conflict_id FROM world_fact WHERE conflict_id IS NOT NULL")
            ),
        )


def audit(server, bots, before):
    confirmed = [(list(bot.seen), list(bot.said), list(bot.clock)) for bot in bots]
    conflicts, sheets, said, facts = snapshot(server)
    for seen, lines, clock in confirmed:
        assert clock == sorted(clock), "the clock went back"
        assert all(said[line] == 1 for line in lines), "a confirmed line is missing"
        for state in seen:
            stored = conflicts[state["id"]]
            assert stored.commitment == state["commitment"] and len(stored.journal) >= state["events"]
            assert [list(each.faces) for each in stored.rolls[: len(state["rolls"])]] == [
                each["faces"] for each in state["rolls"]
            ]
            assert stored.closed or state["phase"] != "closed"
    assert set(said.values()) <= {1}, "a line was run twice"
    assert facts == Counter(key for key, each in conflicts.items() if each.verdict)
    for key, each in conflicts.items():
        faces = [face for roll in each.rolls for face in roll.faces]
        assert faces == list(itertools.islice(dice.seeded(each.seed), len(faces)))
        assert key not in before or each.journal[: len(before[key].journal)] == before[key].journal
    rocket = [sheet for name, sheet in sheets if name == "rocket"]
    assert all(len(sheet.traits) == 17 for sheet in rocket)
    assert all(len(set(each.items)) == len(each.items) for sheet in rocket for each in sheet.schedules)
    traits = [trait for sheet in rocket for trait in sheet.traits]
    for use in (use for trait in traits for use in trait.also):
        assert conflicts[use.conflict].kind != "narrative" and use.side == "resisting"
    staked = Counter(use.conflict for trait in traits for use in trait.uses if use.bid)
    assert staked == Counter(
        key for key, each in conflicts.items() if not each.closed for _ in getattr(each, "bids", ())
    )
    return conflicts


def test_nothing_acknowledged_is_lost(own_server):
    server, random, bots = own_server().start(), Random(8), []
    admin = server.login("admin")
    for setting in (
        "guard.pair = 0",
        "guard.victim = 0",
        "timer.step = 5s",
        "timer.support = 1s",
        "clock.speed = 20000",
    ):
        admin.do(f"tune {setting}")
    for scene, (district, size) in enumerate(CAST.items(), start=1):
        names = [district.title() + letter for letter in "ABCDEF"[:size]]
        for name in names:
            sheet = "chargen/quick bruiser" if district == "city" else "chargen/quick"
            entry = (
                ["scene/start Soak", "scene/open"]
                if name == names[0]
                else [f"scene/join {scene}", "scene room"]
            )
            server.player(name, district, sheet, *entry).close()
            bots.append(Bot(server, name, district, [each for each in names if each != name], scene))
    for bot in bots:
        bot.start()
    blows, conflicts, rolled = Counter(), {}, Counter()
    try:
        for blow in itertools.cycle([("server",), ("portal",), ("server", "portal"), ()]):
            if blows.total() - blows["reload"] >= KILLS and blow and {"office", "feegle"} < set(rolled):
                break
            assert blows.total() < 2 * KILLS + 20, f"some ruleset never came to a roll: {rolled}"
            random.choice(bots).await_turns(random.randint(3, 8))
            server.kill(*blow) if blow else server.login("admin").send("reload")
            server.wait_for("running again")
            for bot in bots:
                bot.await_turns(1)
            conflicts = audit(server, bots, conflicts)
            blows[" and ".join(blow) or "reload"] += 1
            rolled = Counter(each.kind for each in conflicts.values() if each.rolls)
    finally:
        for bot in bots:
            bot.stopping = True
    for bot in bots:
        bot.join(PATIENCE)
    assert [bot.failure for bot in bots if bot.failure] == []
    print(
        dict(blows),
        f"{len(conflicts)} conflicts, rolled: {dict(rolled)}",
        f"{sum(len(each.journal) for each in conflicts.values())} events",
    )
    assert "Traceback" not in server.log()
