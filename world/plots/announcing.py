"""Telling players what has happened in a plot: its news, its omens and its clues."""

from collections.abc import Iterable

from game.plots import track, wording
from game.screen import Block, Hint, Line, notice
from game.text import excerpt
from world.characters import blocking, restrictions
from world.ledger import facts, secrets
from world.ledger import screens as fact_screens
from world.models import Plot, PlotStep, Profile, SheetRow
from world.plots import events, lookup, screens, texts, titles, watching
from world.roleplay.scenes import Scene
from world.stage import notify, sessions


def _everyone(plot: Plot) -> set[int]:
    """Those online who are told a plot's news unasked: all but those who play only other rulesets.

    Nobody is told of a muted author's plot, or across a block.
    """
    if plot.is_withheld or restrictions.mute_of(plot.account):
        return set()
    apart = blocking.accounts_across(lookup.author_of(plot)) if plot.account else set()
    online = {each.person.id for each in sessions.online() if each.person.account not in apart}
    sheets = list(
        SheetRow.objects.filter(character__in=online, state="live").values_list("character", "ruleset")
    )
    playing = {character for character, ruleset in sheets if ruleset == plot.ruleset}
    return playing | (online - {character for character, _ in sheets})


def _tell(plot: Plot, others: Iterable[int], *blocks: Block, source: str = "") -> None:
    """Tell a plot's watchers, now or at their next login, and some others who are online."""
    watchers = watching.of(plot)
    online = set(others).union(filter(sessions.is_online, watchers))
    notify.tell(sorted(online), *blocks)
    notify.send(online, screens.message(plot))
    for each in watchers - online:
        notify.tell_or_keep(
            each, *blocks, sender=lookup.author_of(plot), source=source or texts.TEXT.key(plot.pk)
        )


def _audience(scene: Scene | None) -> set[int]:
    return set(scene.audience()) if scene else set()


def tell_of_start(event: events.PlotStarted) -> None:
    plot = event.plot
    whose = (
        f"A new {screens.kind(plot)}"
        if plot.is_builders
        else f"{plot.author_name} starts a {screens.kind(plot)}"
    )
    aim = f" If it fills: {excerpt(screens.ending(plot), 200)}" if screens.ending(plot) else ""
    prize = f" The title {titles.name_of(plot.prize)} is at stake." if plot.prize else ""
    if plot.changes and plot.changes.author > 0:
        watching.add(plot, plot.changes.author)
    changes = f" That would change fact {plot.changes_id}." if plot.changes_id else ""
    said = notice(f"{whose}: {screens.named(plot)}.{aim}{changes}{prize}")
    _tell(plot, _everyone(plot), said, Hint(f"plot {plot.pk}", "See what you can do about it."))


def tell_of_move(event: events.PlotMoved) -> None:
    plot, step = event.plot, event.step
    beat = screens.beat_at(plot, plot.at) if step.shift and not restrictions.mute_of(plot.account) else ""
    is_for_all = (beat or step.kind == PlotStep.Kind.TICK) and not track.is_raid(plot)
    others = _audience(event.scene) | (_everyone(plot) if is_for_all else set())
    blocks: list[Block] = [
        notice(f"{screens.named(plot)}: {_what_happened(plot, step)} {wording.bar(plot)}.")
    ]
    if beat:
        blocks.append(Line(beat, "prose"))
    if step.kind == PlotStep.Kind.TICK and plot.at < plot.steps:
        blocks.append(screens.way_to_step(plot))
    if step.kind != PlotStep.Kind.LOSS or track.is_raid(plot):
        _tell(plot, others, *blocks)
    if step.kind == PlotStep.Kind.STEP and step.shift and event.scene:
        _give_clue(plot, step, event.scene)


def _what_happened(plot: Plot, step: PlotStep) -> str:
    if step.kind == PlotStep.Kind.TICK:
        return "it draws nearer."
    if step.kind == PlotStep.Kind.UNDONE:
        return f"fact {step.fact_id} has fallen, and its step with it."
    if step.fact is None:
        return f"a setback, {plot.losses} of the {track.losses_allowed(plot)} that end it."
    did = "adds to it" if not step.shift else "pushes it back" if plot.every else "moves it on"
    return f"{step.fact.author_name} {did}, with fact {step.fact_id}."


def _give_clue(plot: Plot, step: PlotStep, scene: Scene) -> None:
    """Tell a step's scene the next of a sealed plot's beats, as a secret."""
    if not plot.is_sealed or plot.clues >= len(plot.beats) or step.fact is None:
        return
    finder = facts.author_of(step.fact)
    witnesses = set(scene.witnesses()) - {finder.id}
    clue = secrets.write_clue(lookup.author_of(plot), plot.beats[plot.clues], plot.pk, finder, witnesses)
    plot.clues += 1
    plot.save(update_fields=["clues"])
    said = Line(clue.text, "prose", f"A clue (secret {clue.pk})")
    for each in witnesses:
        notify.tell_or_keep(each, said, source=facts.TEXT.key(clue.pk))
    share = Hint(
        f"fact {clue.pk}", "Tell it to someone, or reveal it. Tomorrow you can 'invoke' it for a die."
    )
    notify.tell_or_keep(finder.id, said, share, source=facts.TEXT.key(clue.pk))
    notify.send({finder.id, *witnesses}, fact_screens.message(clue))


def tell_of_finish(event: events.PlotFinished) -> None:
    plot, fact = event.plot, event.plot.fact
    verb = {"ended": "has ended", "averted": "is averted", "dropped": "is over"}.get(
        plot.status, f"has {plot.status}"
    )
    said = notice(f"{screens.named(plot)} {verb}. {event.why}".strip())
    if fact is None:
        _tell(plot, _audience(event.scene), said)
        return
    blocks: list[Block] = [said, fact_screens.announcement(fact)]
    if facts.is_open_to_second_look(fact):
        blocks.append(fact_screens.way_to_deny(fact))
    told = _audience(event.scene) | _everyone(plot)
    _tell(plot, told, *blocks, source=facts.TEXT.key(fact.pk))
    notify.send(told, fact_screens.message(fact))


def tell_of_title(event: events.TitleGiven) -> None:
    title, plot = event.title, event.plot
    name, holder = titles.name_of(title.prize), Profile.objects.filter(pk=title.holder or 0).first()
    source, concerned = texts.TEXT.key(plot.pk), {title.holder, event.loser}
    said = notice(f"{holder.name} now holds the title {name}." if holder else f"The title {name} is vacant.")
    hints = {event.loser: Hint(f"titles {name}", "See how to take it back.")} if title.was_taken else {}
    if title.group and not title.is_given:
        said = notice(f"{title.group.name} has won the title {name}, for its leaders to give.")
        for leader in title.group.members.filter(is_leader=True).values_list("character", flat=True):
            hints[leader] = Hint(f"plot/give {plot.pk} = <name>", "Give it to a member, for good.")
    concerned |= hints.keys()
    notify.tell(_everyone(plot) - concerned, said)
    for each in filter(None, concerned):
        notify.tell_or_keep(each, said, *([hints[each]] if each in hints else []), source=source)
