"""`agree` and `refuse`, which answer whatever the other side has proposed."""

from game.conflict import Person, Phase
from game.moves import Move, Option
from game.refusal import Refusal
from game.rocket import combat, narrative, versions
from game.rocket.state import RocketTable

_PHASES: tuple[Phase, ...] = ("consent", "attribute", "bidding")


class Agree(combat.Agree):
    """To lethal stakes, an Attribute or a rewording."""

    phases = _PHASES

    def check(self, table: RocketTable, who: Person) -> None:
        if versions.offered_to(table.conflict, who):
            return
        if table.conflict.phase == "bidding":
            raise Refusal("Nothing waits for you to agree to it. Type 'ready' when you have bid.")
        super().check(table, who)

    def offer(self, table: RocketTable, who: Person) -> Option:
        if not versions.offered_to(table.conflict, who):
            return super().offer(table, who)
        also = f" {super().offer(table, who).meaning}" if _is_asked_the_attribute(table, who) else ""
        return Option("agree", f"Accept the rewording.{also}")

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        if side := versions.offered_to(table.conflict, who):
            versions.accept(table, who)
            versions.reword(table, side)
            if not _is_asked_the_attribute(table, who):
                return
        super().play(table, who, move)


def _is_asked_the_attribute(table: RocketTable, who: Person) -> bool:
    return table.conflict.phase == "attribute" and narrative.awaited(table.conflict).id == who.id


class Refuse(combat.RefuseLethal):
    """Lethal stakes, the challenger's version or a rewording."""

    phases = _PHASES

    def check(self, table: RocketTable, who: Person) -> None:
        conflict = table.conflict
        if conflict.phase == "consent":
            super().check(table, who)
        elif conflict.appeals:
            raise Refusal("A second look is a plain denial, so there is no version to refuse.")
        elif not _would_deny(table, who) and not versions.offered_to(conflict, who):
            raise Refusal(
                "There is nothing for you to refuse. A challenger's version can be refused once, "
                "before you agree, bid or say ready."
            )

    def offer(self, table: RocketTable, who: Person) -> Option:
        if table.conflict.phase == "consent":
            return super().offer(table, who)
        if _would_deny(table, who):
            return Option("refuse", "Make their version a plain denial of yours.")
        return Option("refuse", "Turn down the rewording.")

    def play(self, table: RocketTable, who: Person, move: Move) -> None:
        if table.conflict.phase == "consent":
            super().play(table, who, move)
        elif _would_deny(table, who):
            versions.refuse(table)
        elif side := versions.offered_to(table.conflict, who):
            del table.conflict.proposed[side]
            table.tell(f"{who.name} turns down the rewording.")


def _would_deny(table: RocketTable, who: Person) -> bool:
    return table.side(who) == "resisting" and versions.can_refuse(table.conflict)
