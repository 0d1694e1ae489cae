"""0.1.0's calls about conflicts."""

from _compat.rules import View
from commands import _parsing
from game import chances, prompts, verifying
from game.conflict import Conflict, Person
from game.conflict_state import OddsState
from game.moves import Move
from game.prompts import ConflictView
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.screen import Block, Screen, notice
from world.conflicts import opening, playing, records, screens
from world.conflicts.conflict_store import LoadedConflict, decode
from world.ledger import screens as fact_screens
from world.models import ConflictRow, Fact
from world.roleplay import scenes
from world.roleplay.scenes import Scene
from world.stage import notify


def _scene(who: Person) -> Scene:
    """0.1.0 let a character who is nowhere read and move in their own conflict."""
    return scenes.find_current(who.id) or scenes.standing(0)


def _deliver(who: Person, board: screens.Board) -> list[Block]:
    notify.send([who.id], *board.messages)
    return board.blocks


class SittingModule:
    class Sitting(LoadedConflict):
        def view(self) -> View:
            return View(self.rules, self.table, self.row.room, self.row.scene)

    @staticmethod
    def look_again(room: int, but: int = 0) -> None:
        playing.recheck_waiting(scenes.standing(room), but)


class Announcing:
    @staticmethod
    def announce(
        conflict: Conflict,
        view: ConflictView,
        watchers: list[Person],
        *,
        events: list[str],
        full: bool,
        fact: Fact | None,
    ) -> None:
        blocks: list[Block] = (
            [*map(notice, events), *view.board(full=full)] if events or full or conflict.closed else []
        )
        blocks += [fact_screens.announcement(fact)] if fact else []
        for who in {each.id: each for each in (*conflict.people, *watchers) if each.is_player}.values():
            options = view.options(who)
            if conflict.closed and conflict.involves(who):
                notify.tell_or_keep(who.id, *blocks, *prompts.afterword(conflict))
            elif blocks:
                notify.tell([who.id], *blocks, *prompts.hints(options))
            notify.send(
                [who.id],
                fact_screens.message(fact) if fact else OddsState(float(view.chance)),
                view.message(options),
            )


class Opening:
    @staticmethod
    def against(
        rules: AnyRuleset, who: Person, typed: str, opener: opening.Opener, *, calling: bool = False
    ) -> None:
        scene = scenes.current(who.id)
        opening.start(who, scene, rules, scenes.find_in(scene, typed, who), opener, calling=calling)

    @staticmethod
    def against_the_house(
        rules: AnyRuleset, who: Person, goal: str, dice: int | None = None, depth: int = 0
    ) -> None:
        opening.start_against_the_house(who, scenes.current(who.id), rules, goal, dice, depth)

    @staticmethod
    def objection(rules: AnyRuleset, who: Person, typed: str, opener: opening.Objection) -> None:
        scene = scenes.current(who.id)
        opening.object_to(who, scene, rules, _parsing.claim_or_partner(who, scene, typed), opener)


class Playing:
    @staticmethod
    def play(who: Person, move: Move) -> None:
        playing.make_move(who, _scene(who), move)

    @staticmethod
    def open_here(who: Person) -> list[ConflictRow]:
        return list(records.open_in(_scene(who)))


class Records:
    find = staticmethod(_parsing.conflict)

    @staticmethod
    def current(who: Person) -> ConflictRow | None:
        return records.at_hand(who, _scene(who))

    @staticmethod
    def show(who: Person, typed: str = "") -> list[Block]:
        row = _parsing.conflict(typed) if typed else Records.current(who) or records.of(who.id).first()
        if row is None:
            raise Refusal(
                "You are in no conflict, and none is open here. Type 'help start' to see how one begins."
            )
        return _deliver(who, screens.board(who, records.check_readable(who, row), asked=True))

    @staticmethod
    def in_view(who: Person) -> list[Block]:
        return _deliver(who, screens.in_view(who, _scene(who)))

    @staticmethod
    def verify(who: Person, typed: str) -> list[Block]:
        if (row := _parsing.conflict(typed) if typed else records.of(who.id).first()) is None:
            raise Refusal("Give the number of a conflict, as in 'verify 12'.")
        return verifying.verify(decode(row))

    @staticmethod
    def odds(who: Person, typed: str) -> Screen:
        rules = scenes.ruleset_in_play(who.id)
        if typed[:1].isalpha():
            return screens.prospects(rules, who, scenes.find_in(scenes.current(who.id), typed, who))
        if typed:
            found = rules.odds_between(*chances.parse_pools(typed))
        elif row := Records.current(who):
            loaded = LoadedConflict(row)
            found = loaded.rules.odds(loaded.table)
        else:
            raise Refusal("You are in no conflict. For any two pools, type 'odds 4 vs 3'.")
        notify.send([who.id], OddsState(float(found.win), found.more))
        return found.screen
