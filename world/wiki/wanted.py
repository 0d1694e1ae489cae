"""Offering a subject for a name that keeps appearing in facts."""

from game.record import new_names
from game.screen import Hint
from world.characters import names
from world.ledger.events import FactWritten
from world.models import Fact
from world.stage import notify
from world.subjects import lookup

_SEARCHED = 200
"""The latest facts."""
_MOST_OFFERED = 5
_LONGEST_READ = 1000


def _latest() -> list[tuple[int, str]]:
    return list(Fact.objects.order_by("-id").values_list("pk", "text")[:_SEARCHED])


def _is_new(name: str) -> bool:
    return not lookup.named(name) and not names.subject_names_like(name, is_personal=False)


def found() -> list[str]:
    """The names that have no subject, most used first."""
    recurring = new_names.recurring([text[:_LONGEST_READ] for _, text in _latest()])
    return list(filter(_is_new, list(recurring)[: 4 * _MOST_OFFERED]))[:_MOST_OFFERED]


def offer_to_author(event: FactWritten) -> None:
    """Tell the author of the fact that makes a name a recurring one."""
    fact = event.fact
    own = sorted(new_names.in_text(fact.text[:_LONGEST_READ]))[:_MOST_OFFERED] if fact.author > 0 else []
    if not (unknown := list(filter(_is_new, own))):
        return
    having = [
        text[:_LONGEST_READ] for _, text in _latest() if any(name.lower() in text.lower() for name in unknown)
    ]
    recurring = new_names.recurring(having)
    for name in (each for each in unknown if recurring.get(each) == new_names.FEWEST):
        command = f"subject/add {name}"
        notify.tell(
            [fact.author],
            Hint(command, f"{name} keeps appearing in facts. Give that name a page.", (command,)),
        )
