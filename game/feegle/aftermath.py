"""After the roll: the loss consequence, then dominance, then the check for leaving play."""

from abc import abstractmethod
from collections.abc import Sequence

from game.conflict import Flight, Person, Side, called
from game.feegle import mishaps
from game.feegle.rolling import count_change, strongest
from game.feegle.sheets import DESCRIPTORS, absence
from game.feegle.state import (
    CRIVENS_BOXES,
    DRUNK_BOXES,
    MOST_WYRD,
    FeegleConflict,
    FeegleSheet,
    FeegleTable,
    Pool,
    Step,
)
from game.moves import Choice, Move, Option, Verb, only
from game.names import choose, pick
from game.refusal import Refusal
from game.text import listed, sentence, squeeze

_KINDS = {
    "drink": "drunkenness",
    "sober": "drunkenness",
    "crivens": "crivens",
    "flee": "flee",
    "descriptor": "descriptor",
}
"""Gaining and losing Drunkenness are one consequence."""


def _feegle(table: FeegleTable, side: Side) -> FeegleSheet:
    return table.sheet(table.conflict.principal(side))


def decider(conflict: FeegleConflict) -> Person:
    """Who must settle the next step."""
    step = conflict.steps[0]
    return (
        conflict.dm(step.side)
        if step.matter in ("consequence", "dominance")
        else conflict.principal(step.side)
    )


def proceed(table: FeegleTable) -> None:
    """Take each step that leaves no choice, until someone must be asked or all is settled."""
    conflict = table.conflict
    for side in conflict.feegles:
        count_change(table, side)
    while conflict.steps:
        step = conflict.steps[0]
        if step.matter != "dominance" or len(tied := strongest(conflict, step.side)) > 1:
            table.enter("aftermath")
            return
        _dominate(table, conflict.steps.pop(0).side, tied[0])
    for side in conflict.feegles:
        _check_for_leaving(table, _feegle(table, side))
        if side != conflict.winner and (brother := conflict.brother(side)):
            _share_the_loss(table, table.sheet(brother))
    table.close("decided")


def _share_the_loss(table: FeegleTable, sheet: FeegleSheet) -> None:
    """A brother who supported a lost roll marks a box, as for Wyrd."""
    sheet.changes += 1
    if sheet.crivens < CRIVENS_BOXES:
        sheet.crivens += 1
    else:
        table.cost(f"{sheet.name} has no box left to mark, and his Wyrd runs riot: {sheet.wyrd_talent}")
        _turn_to_wyrd(sheet)
    _check_for_leaving(table, sheet)


def _turn_to_wyrd(sheet: FeegleSheet) -> None:
    sheet.willpower, sheet.wyrd, sheet.crivens = (
        max(0, sheet.willpower - 1),
        min(sheet.wyrd + 1, MOST_WYRD),
        0,
    )


def default_move(table: FeegleTable) -> Move:
    """What silence does: a DM imposes nothing, and a Feegle sobers up if about to pass out, else clears a box."""
    step = table.conflict.steps[0]
    sheet = _feegle(table, step.side)
    if step.matter == "dominance":
        return Move("dominant", strongest(table.conflict, step.side)[0])
    if step.matter == "recover":
        return Move(
            "recover", "sober" if sheet.drunkenness > DRUNK_BOXES else "crivens" if sheet.crivens else "none"
        )
    return (
        Move("riot", f"{sheet.wyrd_talent}, and no stopping it.")
        if step.matter == "riot"
        else Move("consequence", "none")
    )


def house_move(table: FeegleTable, who: Person) -> Move:
    """The house, a sparring partner and an opponent pick a consequence by die."""
    step = table.conflict.steps[0]
    if step.matter != "consequence":
        return default_move(table)
    names = list(consequences(table, step.side))
    if table.conflict.is_against_opponent or table.conflict.plot:
        names = [each for each in names if _is_mild(_feegle(table, step.side), each)] or ["none"]
    if (name := _by_die(table, who, names)) == "none":
        return Move("consequence", name)
    details = consequences(table, step.side)[name]
    return Move("consequence", f"{name} {_by_die(table, who, details)}" if details else name)


def _is_mild(sheet: FeegleSheet, consequence: str) -> bool:
    """Whether a consequence can lead to nothing permanent, even if the pool that it swells then dominates."""
    if consequence == "drink":
        return sheet.drunkenness + 2 <= DRUNK_BOXES
    if consequence == "crivens":
        return sheet.crivens + 2 <= CRIVENS_BOXES
    return consequence == "flee"


def _by_die(table: FeegleTable, who: Person, choices: Sequence[str]) -> str:
    """Each choice is as likely as another: results that would favour some are rolled again."""
    dice = next(n for n in range(len(choices)) if 6**n >= len(choices))
    while True:
        value = sum((face - 1) * 6**place for place, face in enumerate(table.roll(who, "house", dice)))
        if value < 6**dice - 6**dice % len(choices):
            return choices[value % len(choices)]


def consequences(table: FeegleTable, side: Side) -> dict[str, Sequence[str]]:
    """What the DM may impose now, each with the exits or descriptors to choose among."""
    conflict, sheet = table.conflict, _feegle(table, side)
    possible: dict[str, Sequence[str]] = {"drink": ()}
    if sheet.drunkenness:
        possible["sober"] = ()
    possible["crivens"] = ()
    if exits := table.exits.get(conflict.principal(side).id):
        possible["flee"] = exits
    if sheet.opponent is None:
        possible["descriptor"] = [each for each in DESCRIPTORS if each != sheet.descriptor]
    return {
        name: each for name, each in possible.items() if _KINDS[name] not in conflict.hands[side].suffered
    }


def _change_drunkenness(table: FeegleTable, side: Side, by: int) -> None:
    sheet = _feegle(table, side)
    sheet.drunkenness = min(sheet.drunkenness + by, DRUNK_BOXES + 1)
    table.tell(f"{sheet.name}'s Drunkenness {'rises' if by > 0 else 'falls'} to {sheet.drunkenness}.")


def _mark_box(table: FeegleTable, side: Side) -> None:
    sheet = _feegle(table, side)
    if sheet.crivens < CRIVENS_BOXES:
        sheet.crivens += 1
        table.tell(f"{sheet.name} marks a Crivens! box, and has {sheet.crivens} of {CRIVENS_BOXES} marked.")
    else:
        table.tell(f"{sheet.name} has no box left to mark. His Wyrd runs riot!")
        table.conflict.steps.insert(0, Step(side, "riot"))


def _dominate(table: FeegleTable, side: Side, pool: Pool) -> None:
    conflict, sheet = table.conflict, _feegle(table, side)
    conflict.hands[side].dominant = pool
    earns = f", so {conflict.dm(side).name} may impose a consequence for that" if pool == "wailey" else ""
    table.tell(f"{pool.title()} dominates for {sheet.name}{earns}.")
    if pool == "drunkenness":
        _change_drunkenness(table, side, +1)
    elif pool == "wyrd":
        _mark_box(table, side)
    elif pool == "wailey":
        conflict.steps.insert(0, Step(side, "consequence"))
    elif sheet.drunkenness or sheet.crivens:
        conflict.steps.insert(0, Step(side, "recover"))


def _check_for_leaving(table: FeegleTable, sheet: FeegleSheet) -> None:
    if sheet.opponent:
        sheet.opponent.worn_since = table.now
        if away := absence(table, sheet):
            table.cost(away)
            return
    if sheet.drunkenness > DRUNK_BOXES:
        sheet.retired = "Passed out."
    elif sheet.willpower == 0:
        sheet.retired = "Gone over to the Wyrd, as a legend or in a blaze."
    if sheet.retired:
        table.cost(
            f"{sheet.name} leaves play. {sheet.retired} He may finish the scene; 'chargen/quick' makes a new Feegle."
        )
    else:
        table.cost(
            f"{sheet.descriptor} {sheet.name} now has Willpower {sheet.willpower}, Drunkenness {sheet.drunkenness}, "
            f"Wyrd {sheet.wyrd} and {sheet.crivens} of {CRIVENS_BOXES} Crivens! boxes marked."
        )


class _Decision(Verb[FeegleSheet, FeegleConflict]):
    """Settles the next step, when it is of this verb's matter."""

    phases = ("aftermath",)
    matter: str

    def check(self, table: FeegleTable, who: Person) -> None:
        only(table, who, decider(table.conflict))
        if table.conflict.steps[0].matter != self.matter:
            raise Refusal(f"'{self.name}' is not what is to be decided now.")

    def play(self, table: FeegleTable, who: Person, move: Move) -> None:
        self.settle(table, table.conflict.steps.pop(0).side, move.text)
        proceed(table)

    @abstractmethod
    def settle(self, table: FeegleTable, side: Side, typed: str) -> None: ...


class Consequence(_Decision):
    name = matter = "consequence"
    _LABELS = {"drink": "Gain a Drunkenness", "sober": "Lose a Drunkenness", "crivens": "Fill a Crivens! box"}

    def offer(self, table: FeegleTable, who: Person) -> Option:
        possible = consequences(table, table.conflict.steps[0].side)
        choices = [
            Choice(self._LABELS[name], f"consequence {name}") for name in possible if name in self._LABELS
        ]
        choices += (Choice(f"Flee {each}", f"consequence flee {each}") for each in possible.get("flee", ()))
        choices.append(Choice("Impose nothing", "consequence none"))
        choices += (
            Choice(f"Call him {each}", f"consequence descriptor {each}")
            for each in possible.get("descriptor", ())
        )
        words = [
            {"descriptor": "descriptor <word>", "flee": "flee [exit]"}.get(name, name) for name in possible
        ]
        meaning = f"Impose one of {listed([*words, 'none'], 'or')}."
        if "descriptor" in possible:
            meaning += f" The words: {', '.join(possible['descriptor'])}."
        return Option("consequence <choice>", meaning, choices, "Impose one of these.")

    def settle(self, table: FeegleTable, side: Side, typed: str) -> None:
        conflict, sheet = table.conflict, _feegle(table, side)
        word, _, detail = squeeze(typed).partition(" ")
        name, possible = choose(word, [*_KINDS, "none"], "consequence"), consequences(table, side)
        if name == "none":
            table.tell(f"{called(conflict.dm(side))} imposes nothing.")
            return
        if _KINDS[name] in conflict.hands[side].suffered:
            raise Refusal(
                "The same consequence cannot come twice in a conflict, and drink and sober count as one."
            )
        if sheet.opponent and name in ("flee", "descriptor"):
            raise Refusal(f"{sheet.name} is an opponent, who keeps his post and his name. Choose another.")
        if name not in possible:
            raise Refusal(
                f"{sheet.name} {'has no exit to flee by' if name == 'flee' else 'is sober already'}."
            )
        conflict.hands[side].suffered.append(_KINDS[name])
        if not conflict.dm(side).is_player:
            table.cost(mishaps.line(name, sheet.name, conflict.id))
        if name == "crivens":
            _mark_box(table, side)
        elif name == "flee":
            way = choose(detail or possible[name][0], possible[name], "exit")
            conflict.flights.append(Flight(conflict.principal(side).id, way))
            table.tell(f"{sheet.name} must flee: {way}.")
        elif name == "descriptor":
            sheet.descriptor = choose(detail, possible[name], "new descriptor")
            table.tell(f"From now on he is {sheet.descriptor} {sheet.name}.")
        else:
            _change_drunkenness(table, side, +1 if name == "drink" else -1)


class Dominant(_Decision):
    name, matter = "dominant", "dominance"

    def offer(self, table: FeegleTable, who: Person) -> Option:
        tied = strongest(table.conflict, table.conflict.steps[0].side)
        choices = [Choice(each.title(), f"dominant {each}") for each in tied]
        return Option("dominant <pool>", f"Settle the tie between {listed(map(str.title, tied))}.", choices)

    def settle(self, table: FeegleTable, side: Side, typed: str) -> None:
        _dominate(table, side, pick(typed, strongest(table.conflict, side), str, "tied pool"))


class Recover(_Decision):
    name = matter = "recover"

    def _possible(self, sheet: FeegleSheet) -> dict[str, str]:
        sober = {"sober": "lower Drunkenness by one"} if sheet.drunkenness else {}
        return sober | ({"crivens": "clear a box"} if sheet.crivens else {}) | {"none": "stay as you are"}

    def offer(self, table: FeegleTable, who: Person) -> Option:
        possible = self._possible(table.sheet(who))
        choices = [Choice(meaning.capitalize(), f"recover {name}") for name, meaning in possible.items()]
        meanings = listed((f"{name} to {meaning}" for name, meaning in possible.items()), "or")
        return Option("recover <choice>", f"Choose {meanings}.", choices)

    def settle(self, table: FeegleTable, side: Side, typed: str) -> None:
        sheet = _feegle(table, side)
        name = choose(typed, self._possible(sheet), "recovery open to you")
        if name == "sober":
            _change_drunkenness(table, side, -1)
        elif name == "crivens":
            sheet.crivens -= 1
            table.tell(f"{sheet.name} clears a Crivens! box, and has {sheet.crivens} marked.")
        else:
            table.tell(f"{sheet.name} stays as he is.")


class Riot(_Decision):
    name = matter = "riot"

    def offer(self, table: FeegleTable, who: Person) -> Option:
        meaning = f"Tell how your Wyrd talent runs riot. Talent: {table.sheet(who).wyrd_talent}"
        return Option("riot <text>", meaning, [Choice("Narrate the riot", "riot ")])

    def settle(self, table: FeegleTable, side: Side, typed: str) -> None:
        sheet = _feegle(table, side)
        if not (story := sentence(typed, "The riot")):
            raise Refusal("Tell what happens, as in 'riot Every sheep for a mile floats gently away.'")
        table.quote(table.conflict.principal(side), story)
        _turn_to_wyrd(sheet)
        table.tell(f"{sheet.name}'s riot: {story}")
        table.tell(f"One of {sheet.name}'s Willpower becomes permanent Wyrd, and his boxes clear.")


DECISIONS = (Consequence(), Dominant(), Recover(), Riot())


def expire(table: FeegleTable) -> None:
    move = default_move(table)
    next(each for each in DECISIONS if each.name == move.verb).play(table, decider(table.conflict), move)
