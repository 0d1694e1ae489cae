"""0.1.0's calls about speech, claims, recaps and logs."""

from typing import Any

from commands import _parsing
from game.conflict import Person
from game.screen import Block, Line
from game.text import TITLE_CAP, sentence, words
from game.triggers.situation import TriggerEvent
from world.core.events import publish
from world.models import Fact, Utterance
from world.roleplay import claims, logs, recap, scenes, screens, speech
from world.roleplay.scenes import current
from world.triggers.events import RoomEvent


class Speech:
    @staticmethod
    def display_name(who: Person) -> str:
        return speech.name_in(current(who.id), who)

    @staticmethod
    def say(who: Person, typed: str) -> None:
        speech.say(who, current(who.id), words(typed, "say Hello."))

    @staticmethod
    def pose(who: Person, typed: str, *, space: bool = True) -> None:
        speech.pose(who, current(who.id), words(typed, "pose waves."), space=space)

    @staticmethod
    def emit(who: Person, typed: str) -> None:
        speech.emit(who, current(who.id), words(typed, "emit Rain hammers the roof."))

    @staticmethod
    def aside(who: Person, typed: str) -> None:
        speech.aside(who, current(who.id), words(typed, "ooc Back in five."))

    @staticmethod
    def utter(who: Person, kind: speech.Kind, text: str, **more: Any) -> Utterance:
        typed = text.partition(who.name)[2].removeprefix(" says, ")
        return speech.add_line(who, current(who.id), kind, text, typed, **more)

    @staticmethod
    def ambience(room: int, room_name: str, text: str) -> None:
        speech.add_room_line(scenes.standing(room, room_name), text)


class Narration:
    @staticmethod
    def narrate(who: Person, typed: str, changing: str = "") -> None:
        text = words(typed, "narrate The vault door swings open.")
        claims.narrate(who, current(who.id), text, _parsing.fact(changing) if changing else None)

    @staticmethod
    def is_numbered(typed: str) -> bool:
        return _parsing.claim_number(typed) is not None

    @staticmethod
    def find_claim(who: Person, typed: str, kind: str = "") -> Utterance:
        return _parsing.claim(who, current(who.id), typed, kind)

    @staticmethod
    def cite(who: Person, author: str, typed: str) -> None:
        claims.cite(who, _parsing.claim(who, current(who.id), author, "narrate"), _parsing.fact(typed))

    @staticmethod
    def withdraw(who: Person, typed: str) -> None:
        claims.withdraw(who, current(who.id), _parsing.optional_number(typed, "narration"))

    @staticmethod
    def written(room: int, fact: Fact, author: Person) -> None:
        publish(
            RoomEvent(room, TriggerEvent("fact", author, text=fact.text, changed=fact.changes_id is not None))
        )


class Scenes:
    @staticmethod
    def recent(who: Person, *, asides: bool = False) -> list[Utterance]:
        return recap.readable(who, current(who.id), asides=asides)

    @staticmethod
    def missed(who: Person) -> list[Utterance]:
        return recap.unseen(who, Scenes.recent(who))

    @staticmethod
    def recap(who: Person, amount: int) -> list[Block]:
        return screens.recent_lines(who, current(who.id), amount)

    @staticmethod
    def order(who: Person) -> list[Block]:
        return screens.pose_order(who, current(who.id))

    @staticmethod
    def note_conflict(
        room: int, room_name: str, players: list[Person], sentences: list[str], *, closing: bool
    ) -> None:
        recap.keep_conflict_lines(scenes.standing(room, room_name), players, sentences, closing=closing)


class Logs:
    @staticmethod
    def running_in(room: int) -> int | None:
        return scenes.standing(room).log

    @staticmethod
    def start(who: Person, typed: str) -> None:
        logs.start(who, current(who.id), sentence(typed, "The title", TITLE_CAP))

    @staticmethod
    def stop(who: Person) -> None:
        logs.stop(who, current(who.id))

    @staticmethod
    def consent(who: Person, typed: str, *, agrees: bool) -> None:
        logs.set_consent(
            who, logs.to_decide_on(who, _parsing.optional_number(typed, "log"), agrees=agrees), agrees=agrees
        )

    @staticmethod
    def lines(who: Person, typed: str) -> tuple[Line, list[Utterance]]:
        log = logs.readable(who, _parsing.optional_number(typed, "log"))
        lines = log.lines.order_by("id")
        return screens.log_title(log), list(lines) if log in logs.own(who) else logs.published_lines(
            log, lines
        )
