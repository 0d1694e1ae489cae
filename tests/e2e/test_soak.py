"""Twelve clients play all three rulesets while the processes are killed, and the database is taken from them.

Each client plays in its room and in a scene of its district's, so it is often in two conflicts at once. Two of
the three scenes are slow. SAYSO_TEST_BLOWS sets the least number of blows, and the run goes on until each ruleset
has rolled. The clients' choices are seeded; the dice and the timing are real.
"""

import contextlib
import itertools
import os
import signal
import sqlite3
import threading
import time
from collections import Counter
from random import Random

from msgspec import json

from game import dice
from game.registry import RULESETS
from tests.e2e import faults
from tests.e2e.fixtures import POSTGRES
from tests.e2e.harness import PATIENCE, Interrupted, Telnet

BLOWS = int(os.environ.get("SAYSO_TEST_BLOWS", 5))
SLOW = ("city", "chalk")
CAST = {"city": 6, "office": 3, "chalk": 3}
PLOTS = {
    "city": [("resist", "flood"), ("push", "last-rocket")],
    "office": [("resist", "review"), ("push", "window")],
    "chalk": [("push", "jug")],
}


class Impatient(Telnet):
    """Hangs up when the game can run none of its commands, or refuses its login, so as to connect afresh."""

    def receive(self, timeout):
        super().receive(timeout)
        if "cannot reach its database" in self.text or ("Room" not in self.state and "not save" in self.text):
            self.close()
            raise Interrupted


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
                self.client = self.client or self.server.login(self.player, kind=Impatient)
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
        if f'says, "{words}"' in client.do(f"say {words}"):
            self.said.append(f'"{words}"')
        answer = client.do(command := self.choose()) + client.do("time")
        assert "went wrong" not in answer, f"{command}: {answer}"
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
        steps = [f"plot/{verb} {key} = I try." for verb, key in PLOTS[self.district]]
        return pick(starts[self.district] + steps)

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
        check_plots(rows)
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


def check_plots(rows):
    """Each track is where its history leaves it, and no step, ending or tick of the clock is there twice."""
    steps = rows("SELECT plot_id, kind, shift, fact_id, made FROM world_plotstep ORDER BY id")
    plots = rows(
        "SELECT id, status, at, steps, every, fact_id, started FROM world_plot WHERE status != 'draft'"
    )
    for key, status, at, length, every, fact, started in plots:
        own = [each for each in steps if each[0] == key]
        assert at == (length // 2 if every else 0) + sum(each[2] for each in own), (
            "a step was skipped or repeated"
        )
        assert (fact is not None) == (status in ("ended", "averted"))
        ticks = [(made - started) // every for _, kind, _, _, made in own if kind == "tick"]
        assert len(ticks) == len(set(ticks)), "a threat advanced twice in one turn"
    facts = [each[3] for each in steps if each[3]]
    assert len(facts) == len(set(facts))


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
    assert all(sum(not trait.prize for trait in sheet.traits) == 17 for sheet in rocket)
    assert all(len(set(each.items)) == len(each.items) for sheet in rocket for each in sheet.schedules)
    traits = [trait for sheet in rocket for trait in sheet.traits]
    for use in (use for trait in traits for use in trait.also):
        assert conflicts[use.conflict].kind != "narrative" and use.side == "resisting"
    staked = Counter(use.conflict for trait in traits for use in trait.uses if use.bid)
    assert staked == Counter(
        key for key, each in conflicts.items() if not each.closed for _ in getattr(each, "bids", ())
    )
    return conflicts


def kill(*roles):
    def blow(server, random):
        server.kill(*roles)
        server.wait_for("running again")

    return blow


def reload(server, random):
    with contextlib.closing(server.login("admin")) as admin:
        admin.send("reload")
        server.wait_for("running again")


def freeze(server, random):
    os.kill(server.pid("server"), signal.SIGSTOP)
    server.wait_for("has not responded")
    server.wait_for("running again")


def in_play(fault):
    """The Server must say that it cannot save, stay up, and go on once it can."""

    def blow(server, random):
        before = server.pid("server")
        with fault(server):
            server.wait_for("cannot save")
            assert faults.health(server)[0] == 503
            time.sleep(random.uniform(0, 3))  # the length of the fault
        server.wait_for("can save again")
        assert server.pid("server") == before

    return blow


def at_a_restart(fault):
    def blow(server, random):
        with fault(server):
            server.kill("server")
            server.wait_for("keep trying")
            assert server.printed[-1].startswith("The game cannot start: ")
            assert faults.health(server)[0] == 503
        server.wait_for("running again")

    return blow


LOSS, lose = ("PostgreSQL stopped", faults.postgres_stopped) if POSTGRES else ("disk full", faults.full_disk)
KINDS = {
    "Server killed": kill("server"),
    "Portal killed": kill("portal"),
    "both killed": kill("server", "portal"),
    "reload": reload,
    f"{LOSS} at a restart": at_a_restart(lose),
    "locked": in_play(faults.locked),
    LOSS: in_play(lose),
    "locked at a restart": at_a_restart(faults.locked),
    "Server frozen": freeze,
}


def test_nothing_acknowledged_is_lost(own_server):
    server, random, bots = own_server(), Random(8), []
    server.env["SAYSO_HANG_SECONDS"] = "10"
    server.start()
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
                ["scene/start Soak", "scene/open", f"scene/pace {'slow' if district in SLOW else 'live'}"]
                if name == names[0]
                else [f"scene/join {scene}", "scene room"]
            )
            server.player(name, district, sheet, *entry).close()
            bots.append(Bot(server, name, district, [each for each in names if each != name], scene))
    for bot in bots:
        bot.start()
    blows, conflicts, rolled = Counter(), {}, Counter()
    try:
        for kind, blow in itertools.cycle(KINDS.items()):
            if blows.total() >= BLOWS and {"office", "feegle"} < set(rolled):
                break
            assert blows.total() < BLOWS + 20, f"some ruleset never came to a roll: {rolled}"
            random.choice(bots).await_turns(random.randint(3, 8))
            print(f"Blow {blows.total() + 1}: {kind}", flush=True)
            told = len(server.printed)
            blow(server, random)
            print("".join(f"    {line}" for line in server.printed[told:]), end="")
            for bot in bots:
                bot.await_turns(1)
            conflicts = audit(server, bots, conflicts)
            assert faults.health(server) == (200, "ok\n")
            blows[kind] += 1
            rolled = Counter(each.kind for each in conflicts.values() if each.rolls)
    finally:
        for bot in bots:
            bot.stopping = True
    for bot in bots:
        bot.join(PATIENCE)
    assert [bot.failure for bot in bots if bot.failure] == []
    slow_scenes = [scene for scene, district in enumerate(CAST, start=1) if district in SLOW]
    in_slow = {state["id"] for bot in bots for state in bot.seen if state["scene"] in slow_scenes}
    print(
        dict(blows),
        f"{sum(len(bot.said) for bot in bots)} lines, {len(in_slow)} conflicts in slow scenes,",
        f"{len(conflicts)} conflicts, rolled: {dict(rolled)}",
        f"{sum(len(each.journal) for each in conflicts.values())} events",
    )
    assert "Traceback" not in server.log()
