"""What a player can do now: a few things, each with the command or the button that starts it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Count, Q
from msgspec import Struct

from game.clock import DAY, HOUR, when
from game.conflict import Player
from game.gmcp import Message
from game.plots import track
from game.registry import RULESETS
from game.screen import Block, Hint, heading, title
from game.text import excerpt
from world.characters import blocking, restrictions
from world.characters.sheets import sheets_of
from world.conflicts.actions import TurnTo
from world.core import clock, id_lists, settings
from world.core.actions import Action, Item, Listing, Offer, Part, View
from world.groups import members
from world.groups.actions import JoinGroup
from world.ledger import facts
from world.models import Ban, ConflictRow, Fact, Group, GroupMember, Member, Plot, Profile, SceneRow, Seat
from world.plots import joining, stepping, titles
from world.plots import screens as plot_screens
from world.plots.actions import JoinPlot
from world.plots.views import PlotList, ShowPlot, nearest_first
from world.presence.actions import AskToMeet
from world.roleplay import scenes
from world.stage import sessions
from world.story import chronicle
from world.story.views import ReadStory, read_to

MOST = 5
AT_LOGIN = 3
_CONSIDERED = 12
"""Of each kind."""
_SAME_HOURS = 2 * HOUR


@dataclass(frozen=True)
class Hook:
    kind: str
    score: float
    text: str
    command: str
    label: str
    target: Action | View | str


class _HookState(Struct):
    text: str
    command: str


class HooksState(Message, frozen=True):
    topic = "hooks"

    hooks: Sequence[_HookState]


class _Company:
    """How much a player would gain by meeting others: more for strangers, and for those who keep the same hours."""

    def __init__(self, who: Player) -> None:
        own_scenes = Member.objects.filter(character=who.id).order_by("-scene_id").values("scene")[:20]
        own_conflicts = Seat.objects.filter(character=who.id).order_by("-conflict_id").values("conflict")[:20]
        self._known = {
            *Member.objects.filter(scene__in=own_scenes, state="in").values_list("character", flat=True),
            *Seat.objects.filter(conflict__in=own_conflicts).values_list("character", flat=True),
        }
        self._account, self._apart = who.account, blocking.accounts_across(who)

    def worth(self, people: Sequence[Profile]) -> float | None:
        """From 0 to 3; None if there is nobody else, or a block stands in the way."""
        if not people or any(each.account in self._apart or each.account == self._account for each in people):
            return None
        return max((each.pk not in self._known) + _is_around(each) for each in people)


def _is_around(profile: Profile) -> float:
    """2 for someone who is connected, and 1 for someone last seen at about this time of day."""
    if sessions.is_online(profile.pk):
        return 2
    apart = (clock.wall() - (profile.last_seen or 0)) % DAY
    return float(profile.last_seen is not None and min(apart, DAY - apart) <= _SAME_HOURS)


def _plots(who: Player) -> Iterator[Hook]:
    playing, now = scenes.ruleset_in_play(who.id), clock.now()
    ready = {name: joining.is_ready(who, rules) for name, rules in RULESETS.items()}
    for plot in nearest_first(who)[:_CONSIDERED]:
        is_off = not settings.rates()[settings.enabled(RULESETS[plot.ruleset])]
        if is_off or (not plot.dice and stepping.next_move(plot) > now) or stepping.why_not(who, plot):
            continue
        score, text = _pitch(plot)
        score += 2 if plot.ruleset == playing.name else -2
        kind = "threat" if plot.every else "plot"
        if ready[plot.ruleset]:
            yield Hook(
                kind, score, text, plot_screens.way_to_step(plot).command, "Take part", ShowPlot(plot.pk)
            )
        else:
            yield Hook(kind, score, text, f"plot/join {plot.pk}", "Take part", JoinPlot(plot.pk))


def _pitch(plot: Plot) -> tuple[float, str]:
    if plot.every:
        arrives = chronicle.arrival(plot)
        soon = when(arrives, clock.now()).partition(" (")[0]
        return 5 if arrives < clock.now() + 2 * DAY else 2.5, f"Hold off {plot.title}, which arrives {soon}."
    if plot.is_sealed:
        return 3, f"Find the next clue in {plot.title}."
    if plot.prize and plot.is_builders:
        return 2, f"Try for the title {titles.name_of(plot.prize)}."
    if track.is_raid(plot):
        return 2, f"Join the raid: {plot.title}."
    return 1.5, f"Move {plot.title} on, from {plot.at} of {plot.steps}."


def _scenes(who: Player, company: _Company) -> Iterator[Hook]:
    running = list(SceneRow.objects.filter(is_private=False, is_ended=False).order_by("-id")[:_CONSIDERED])
    places = list(Member.objects.filter(scene__in=running, state__in=("in", "removed")))
    people = Profile.objects.in_bulk({each.character for each in places})
    banned = set(
        Ban.objects.filter(pk__in={each.account for each in people.values()}).values_list("pk", flat=True)
    )
    for row in running:
        inside = [each for each in places if each.scene_id == row.pk]
        if any(each.account == who.account for each in inside):
            continue
        worth = company.worth(
            [people[each.character] for each in inside if each.state == "in" and each.character in people]
        )
        host = people.get(row.host or 0)
        if (
            worth is not None
            and host
            and host.account not in banned
            and not restrictions.mute_of(host.account)
        ):
            text = f"Join the open scene {row.title}{'; it has a content warning' if row.warning else ''}."
            yield Hook("scene", 3.5 + worth, text, f"scene/join {row.pk}", "Join", TurnTo(row.pk, joins=True))


def _conflicts(who: Player, company: _Company) -> Iterator[Hook]:
    own = sheets_of(who.id).rulesets()
    running = ConflictRow.objects.filter(
        is_open=True, sparring=False, is_private=False, ruleset__in=own, winner=""
    )
    here = scenes.current(who.id)
    for row in running.filter(appeals=None).defer("document").order_by("-id")[:3]:
        people = list(Profile.objects.filter(pk__in=row.seats.values("character")).order_by("pk"))
        if (worth := company.worth(people)) is None or (row.scene, row.room) == (here.id, here.room):
            continue
        text = f"Take a side in {people[0].name}'s conflict."
        if row.scene:
            yield Hook(
                "conflict", 4 + worth, text, f"scene/join {row.scene}", "Join", TurnTo(row.scene, joins=True)
            )
        elif sessions.is_online(people[0].pk):
            yield Hook(
                "conflict",
                3 + worth,
                text,
                f"meetme {people[0].name}",
                "Ask to come",
                AskToMeet(people[0].name),
            )


def _seekers(company: _Company) -> Iterator[Hook]:
    seeking = Profile.objects.filter(pk__in=id_lists.as_sql(sessions.online_ids()), looking__isnull=False)
    for each in seeking.order_by("pk")[:_CONSIDERED]:
        if (worth := company.worth([each])) is not None:
            text = f"{each.name} is looking for a scene."
            yield Hook("seeker", 4 + worth, text, f"meetme {each.name}", "Ask to meet", AskToMeet(each.name))


def _locks(who: Player) -> Iterator[Hook]:
    now = clock.now()
    ending = Fact.objects.standing().filter(due__gt=now, due__lte=now + 2 * DAY).order_by("due")[:_CONSIDERED]
    apart = {who.account, *blocking.accounts_across(who)}
    if fact := next((each for each in ending if each.account not in apart and facts.is_locked(each)), None):
        text = (
            f"This can be changed {when(fact.due or now, now).partition(' (')[0]}: {excerpt(fact.text, 60)}"
        )
        yield Hook("lock", 2, text, f"fact {fact.pk}", "Read it", f"/facts/{fact.pk}/")


def _groups(who: Player) -> Iterator[Hook]:
    if GroupMember.objects.filter(character=who.id, state="in").exists():
        return
    joinable = Group.objects.filter(is_open=True).exclude(members__account=who.account)
    sized = joinable.annotate(size=Count("members", filter=Q(members__state="in"))).filter(
        size__lt=members.MOST_MEMBERS
    )
    if group := sized.order_by("-size", "id").first():
        yield Hook("group", 3, f"Join {group.name}.", f"group/join {group.name}", "Join", JoinGroup(group.pk))


def best(who: Player, most: int) -> list[Hook]:
    """The best few, with each kind counting for less each time. One of them needs nobody else."""
    company = _Company(who)
    found = [*_scenes(who, company), *_seekers(company)]
    if who.id in restrictions.unapproved():
        alone = [Hook("alone", 9, "Make a sheet, and ask for approval.", "apply", "Apply", "/chargen/")]
    else:
        found += [*_conflicts(who, company), *_locks(who), *_groups(who)]
        own = Hook(
            "alone",
            0,
            "Set out to make something true.",
            "plot/start <title> = <ending>",
            "Start a plot",
            PlotList(),
        )
        alone = sorted([*_plots(who), own], key=lambda each: -each.score)
    chosen = [alone[0]]
    found += alone[1:]
    while found and len(chosen) < most:
        kinds = [each.kind for each in chosen]
        chosen.append(max(found, key=lambda each: each.score - 2 * kinds.count(each.kind)))
        found.remove(chosen[-1])
    return sorted(chosen, key=lambda each: -each.score)


def message(hooks: list[Hook]) -> HooksState:
    return HooksState([_HookState(each.text, each.command) for each in hooks])


def as_hints(hooks: list[Hook]) -> list[Block]:
    """A player's words in a command are never taken for a blank."""
    return [
        Hint(each.command, each.text, () if each.kind in ("plot", "threat", "alone") else (each.command,))
        for each in hooks
    ]


def _listing(hooks: list[Hook]) -> Listing:
    return Listing(
        [Item(each.text, offers=[Offer(each.label, each.target, tab=_tab(each))]) for each in hooks]
    )


def _tab(hook: Hook) -> str:
    return "scene" if isinstance(hook.target, TurnTo | JoinPlot) else ""


def screen(hooks: list[Hook]) -> list[Block]:
    return [title("What you can do now"), *as_hints(hooks)]


def home_section(who: Player) -> list[Part]:
    since = read_to(who)
    story = Offer("The story so far" if since is None else "What has happened", ReadStory(since))
    return [heading("What you can do now"), _listing(best(who, MOST)), story]
