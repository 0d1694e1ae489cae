"""The course of a conflict, the same under every ruleset.

Each function changes the table it is given. A table is a working copy: after a `Refusal` the caller
throws it away, so a refused move changes nothing.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from game import house, invoking, wording
from game.clock import MINUTE, roughly
from game.common_verbs import decline, verbs_of
from game.conflict import Bonus, Conflict, Pace, Person
from game.dice import dice
from game.moves import Move, Option, Pass, Ready, Verb
from game.refusal import Refusal
from game.ruleset import Ruleset
from game.sheet import Sheet
from game.table import Table
from game.text import listed

_PHASE_WORDS = {
    "consent": "until the challenge is answered",
    "attribute": "until the Attribute is settled",
    "bidding": "during bidding",
    "tiebreak": "until the tie-break is chosen",
    "aftermath": "now that the dice have been rolled",
    "closed": "now that the conflict is over",
}


def play[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C], who: Person, move: Move) -> None:
    """Make a player's move, and whatever follows from it."""
    conflict = table.conflict
    phase, ready, stakes = conflict.phase, set(conflict.ready), dict(rules.stakes(conflict))
    _make(rules, table, who, move)
    if table.is_slow and phase == conflict.phase == "bidding" and stakes == rules.stakes(conflict):
        # Asking again would cost a day, and someone with nothing left to add could only say the same.
        conflict.ready |= {
            each.id for each in conflict.principals if each.id in ready and not _can_add(rules, table, each)
        }
    advance(rules, table)


def _can_add[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C], who: Person) -> bool:
    """Whether a principal could still add dice."""
    return any(
        not verb.is_minor and not isinstance(verb, Ready) and _allows(table, who, verb)
        for verb in rules.verbs
    )


def add_bonuses[S: Sheet, C: Conflict](table: Table[S, C], bonuses: list[Bonus]) -> None:
    """Take the room's dice into a conflict that is opening."""
    table.conflict.bonuses, table.conflict.unannounced = bonuses, list(bonuses)
    _announce_bonuses(table)


def _announce_bonuses[S: Sheet, C: Conflict](table: Table[S, C]) -> None:
    """Say why each of the room's dice is there, once the conflict is in an Attribute that it applies to."""
    conflict = table.conflict
    for each in [
        each
        for each in conflict.unannounced
        if conflict.attribute in (each.attributes or [conflict.attribute])
    ]:
        conflict.unannounced.remove(each)
        only = f", in {listed(map(wording.label, each.attributes), 'or')}" if each.attributes else ""
        table.tell(
            f"The room gives {conflict.principal(each.side).name} {dice(each.dice)}{only}: {each.reason}"
        )


def ask_leave[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C]) -> None:
    """Hold an opening conflict that a guard would stop, until Resisting says whether it may go ahead."""
    conflict = table.conflict
    conflict.resumes = "bidding" if rules.asks_before_rolling else conflict.phase
    table.tell(f"{conflict.guard} It goes ahead only if {conflict.resisting.name} agrees.")
    table.enter("consent")


def set_pace[S: Sheet, C: Conflict](table: Table[S, C], pace: Pace, *, anyone_away: bool) -> None:
    """Change an open conflict's pace. No deadline that is running gets shorter.

    Going slow lengthens the running one, once. Going live while a principal is away leaves them a slow step.
    """
    conflict, slow_end = table.conflict, table.real + table.rates[house.SLOW]
    if pace == "slow" and not conflict.was_slow:
        conflict.deadline, conflict.reminded = max(conflict.deadline, slow_end), False
        conflict.support_until = max(conflict.support_until, slow_end)
    if pace == "live" and anyone_away and not conflict.not_before:
        conflict.not_before = slow_end
    conflict.pace, conflict.was_slow = pace, True


def advance[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C]) -> None:
    """Roll if everyone is ready, and move for sparring partners and for those who fight, until a player is needed."""
    while not table.conflict.closed:
        _announce_bonuses(table)
        awaited = _awaited_players(rules, table)
        partner = next((who for who in awaited if not who.is_player), None)
        if fighters_move := _next_fight_move(rules, table):
            _make(rules, table, *fighters_move)
        elif partner is not None:
            _make(rules, table, partner, rules.partner_move(table, partner))
        elif not awaited and not table.conflict.rolls_at and not any(_awaited_bystanders(rules, table)):
            rules.spend_invocations(table)
            rules.roll(table)
        else:
            return


def _next_fight_move[S: Sheet, C: Conflict](
    rules: Ruleset[S, C], table: Table[S, C]
) -> tuple[Person, Move] | None:
    conflict = table.conflict
    for who in conflict.people:
        if who.id in conflict.fighting:
            move = Move("agree") if conflict.guard else rules.fight_move(table, who)
            if move and (verb := _verb_named(rules, conflict, move.verb)) and _allows(table, who, verb):
                return who, move
    return None


def attend[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C]) -> None:
    """Time has passed: apply a deadline, stop waiting for bystanders, or remind whoever is awaited."""
    conflict = table.conflict
    if table.real >= conflict.deadline:
        table.tell("Time is up.")
        if conflict.guard:
            decline(rules, table, f"{conflict.resisting.name} is silent, and so declines.")
        else:
            _expire(rules, table)
    advance(rules, table)
    if not conflict.closed and not conflict.reminded and table.real >= _reminder_time(table):
        conflict.reminded = True
        if names := listed(who.name for who in waiting(rules, table)):
            table.is_reminding = True
            table.tell(f"Reminder: {roughly(conflict.deadline - table.real)} left for {names}.")


def _expire[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C]) -> None:
    """Apply a phase's default. If that is a roll, the invocations that were in it are spent."""
    conflict = table.conflict
    was_bidding, drawn = conflict.phase == "bidding", conflict.drawn
    sizes, chance = rules.unlevelled(table), float(rules.chance(table))
    rules.expire(table)
    if was_bidding and conflict.drawn > drawn:
        invoking.spend(table, sizes, chance)


def cancel[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C], reason: str) -> None:
    """End a conflict from outside the rules, at no cost to anyone."""
    rules.release(table)
    conflict = table.conflict
    conflict.winner = conflict.margin = conflict.verdict = None
    conflict.flights.clear()
    table.tell(f"The conflict is cancelled: {reason}")
    table.close("cancelled")


def rename[S: Sheet, C: Conflict](table: Table[S, C], who: Person, name: str) -> None:
    """Give someone in the conflict a new name. The journal keeps the old one where it was used."""
    conflict = table.conflict
    conflict.acting, conflict.resisting, *conflict.helpers = (
        replace(each, name=name) if each.id == who.id else each for each in conflict.people
    )
    conflict.rolls = [replace(each, side=name) if each.side == who.name else each for each in conflict.rolls]
    if sheet := table.find_sheet(who):
        sheet.name = name
    table.tell(f"{who.name} is now called {name}.")


def next_attention[S: Sheet, C: Conflict](table: Table[S, C]) -> float | None:
    """The real time at which `attend` next has work."""
    conflict = table.conflict
    if conflict.closed:
        return None
    times = [conflict.deadline]
    if not conflict.reminded:
        times.append(_reminder_time(table))
    if conflict.phase == "bidding" and conflict.support_until > table.real:
        times.append(conflict.support_until)
    return min(times)


def waiting[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C]) -> list[Person]:
    """Everyone the conflict is waiting for."""
    return (
        [] if table.conflict.closed else [*_awaited_players(rules, table), *_awaited_bystanders(rules, table)]
    )


def _awaited_players[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C]) -> list[Person]:
    if table.conflict.guard:
        return [table.conflict.resisting]
    if table.conflict.phase != "bidding":
        return rules.awaited(table)
    return [who for who in rules.bidders(table) if who.id not in table.conflict.ready]


def _awaited_bystanders[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C]) -> Iterator[Person]:
    conflict = table.conflict
    if conflict.phase == "bidding" and not conflict.sparring and table.real < conflict.support_until:
        yield from (
            who for who in table.attentive if who.id not in conflict.heard and options(rules, table, who)
        )


def options[S: Sheet, C: Conflict](
    rules: Ruleset[S, C], table: Table[S, C], who: Person
) -> dict[str, Option]:
    """What this person may do now, by verb. Someone who could only pass is not troubled."""
    if (onlooker := table.apart.get(who.id)) is None:
        return _work_out_options(rules, table, who)
    conflict = table.conflict
    is_heard, is_barred = who.id in conflict.heard, who.id in table.barred
    grounds = (table.rates, conflict.phase, conflict.attribute, conflict.people, is_heard, is_barred)
    if onlooker.grounds != grounds:
        onlooker.options, onlooker.grounds = _work_out_options(rules, table, who), grounds
    return onlooker.options


def _work_out_options[S: Sheet, C: Conflict](
    rules: Ruleset[S, C], table: Table[S, C], who: Person
) -> dict[str, Option]:
    leads = table.conflict.side_of(who) is not None
    verbs = [
        verb
        for verb in verbs_of(rules, table.conflict)
        if (leads or verb.for_bystanders) and _allows(table, who, verb)
    ]
    verbs = [verb for verb in verbs if verb.is_offered(table, who)]
    if all(isinstance(verb, Pass) for verb in verbs):
        return {}
    return {verb.name: verb.offer(table, who) for verb in verbs}


def _verb_named[S: Sheet, C: Conflict](rules: Ruleset[S, C], conflict: C, name: str) -> Verb[S, C] | None:
    """The verb of a name. Where there are two, it is the one for the present phase."""
    named = [verb for verb in verbs_of(rules, conflict) if verb.name == name]
    return min(named, key=lambda verb: conflict.phase not in verb.phases, default=None)


def _make[S: Sheet, C: Conflict](rules: Ruleset[S, C], table: Table[S, C], who: Person, move: Move) -> None:
    verb = _verb_named(rules, table.conflict, move.verb)
    if verb is None and table.conflict.guard:
        raise Refusal(f"You cannot use '{move.verb}' {_PHASE_WORDS['consent']}.")
    if verb is None:
        raise Refusal(f"'{move.verb}' is not a move in this conflict.")
    _admit(table, who, verb)
    table.conflict.moved.add(who.id)
    table.tell_how(who, move.how)
    verb.play(table, who, move)


def _admit[S: Sheet, C: Conflict](table: Table[S, C], who: Person, verb: Verb[S, C]) -> None:
    conflict = table.conflict
    if not verb.for_bystanders:
        table.side(who)
    elif who.id in table.barred and not conflict.involves(who):
        raise Refusal(table.barred[who.id])
    if conflict.phase not in verb.phases:
        raise Refusal(f"You cannot use '{verb.name}' {_PHASE_WORDS[conflict.phase]}.")
    verb.check(table, who)


def _allows[S: Sheet, C: Conflict](table: Table[S, C], who: Person, verb: Verb[S, C]) -> bool:
    if table.conflict.phase not in verb.phases:
        return False
    try:
        _admit(table, who, verb)
    except Refusal:
        return False
    return True


def _reminder_time[S: Sheet, C: Conflict](table: Table[S, C]) -> float:
    return table.conflict.deadline - (table.step / 5 if table.is_slow else min(MINUTE, table.step / 5))
