"""Taking a request, doing it at most once, and answering with a receipt.

A client keeps each thing that it sends until the receipt comes, and sends it again if none does. A second copy is answered
without being done: see `receipts`.
"""

import inspect
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, get_type_hints

import msgspec
from django.db import DatabaseError
from msgspec import Meta, Struct

from game.conflict import Player
from game.refusal import BROKEN, UNSAVED, Refusal
from game.screen import Line, Screen
from game.text import REQUEST_CAP, check_input, clean
from server.web.client import panes, receipts
from world.core import actions, time_zones
from world.core.transactions import on_commit
from world.stage import connections

log = logging.getLogger("sayso")

type Seconds = Annotated[float, Meta(ge=0, lt=10**9)]
type _Once = Callable[[int, str, Callable[[], object]], object]


class _Request(Struct):
    id: Annotated[str, Meta(max_length=64)]
    name: str
    values: dict[str, Any] = {}


class _Receipt(Struct, omit_defaults=True):
    id: str
    answer: object = None
    refusal: str = ""
    field: str = ""


@dataclass(frozen=True)
class Asker:
    who: Player
    session: Any


@dataclass(frozen=True)
class _Handler:
    call: Callable[..., object]
    values: type[Struct]
    once: _Once | None


_handlers: dict[str, _Handler] = {}


def _register[F: Callable[..., object]](call: F, once: _Once | None) -> F:
    types = get_type_hints(call, include_extras=True)
    _, *wanted = inspect.signature(call).parameters.values()
    fields: list[Any] = [
        (each.name, types[each.name], *([] if each.default is each.empty else [each.default]))
        for each in wanted
    ]
    _handlers[call.__name__] = _Handler(call, msgspec.defstruct(call.__name__, fields), once)
    return call


def action[F: Callable[..., object]](call: F) -> F:
    """Offer a function that changes something, under its own name. It takes an `Asker`, and then its values.

    It runs in one transaction, so it may touch Evennia's objects only through `on_commit`.
    """
    return _register(call, receipts.do_action)


def command_action[F: Callable[..., object]](call: F) -> F:
    """Offer a function that runs a typed command, which makes its own transactions."""
    return _register(call, receipts.do_command)


def query[F: Callable[..., object]](call: F) -> F:
    """Offer a function that does no harm if it is asked twice."""
    return _register(call, None)


def take(session: Any, encoded: str) -> None:
    """Do a request. Its receipt follows whatever it shows the player."""
    try:
        request = msgspec.json.decode(encoded, type=_Request)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return
    receipt = _Receipt(request.id)
    try:
        receipt.answer = _answer(session, request)
    except Refusal as refusal:
        receipt.refusal, receipt.field = refusal.message, refusal.field
    except Exception as error:
        log.exception("The request '%s' failed.", request.name[:40])
        receipt.refusal = UNSAVED if isinstance(error, DatabaseError) else BROKEN
    on_commit(lambda: session.sessionhandler.push([session], "receipt", receipt))


def _texts(values: dict[str, Any]) -> Iterator[str]:
    """Every string in a request's values, at any depth."""
    waiting = list(values.values())
    while waiting:
        match waiting.pop():
            case str(text):
                yield text
            case list(items):
                waiting += items
            case dict(items):
                waiting += [*items, *items.values()]


def _answer(session: Any, request: _Request) -> object:
    if not session.puppet:
        raise Refusal("The game was not ready for that. Send it again.")
    asker = Asker(session.puppet.person, session)
    check_input(" ".join(_texts(request.values)), REQUEST_CAP)
    try:
        call, once = _prepare(asker, request)
    except (KeyError, msgspec.ValidationError):
        raise Refusal("This page is out of date. Reload it.") from None
    with time_zones.reading(asker.who.account), connections.acting(session):
        if once is None:
            return call()
        session.update_session_counters()
        return once(asker.who.id, request.id, call)


def _prepare(asker: Asker, request: _Request) -> tuple[Callable[[], object], _Once | None]:
    """What a request calls, and how to keep that from being done twice. It is one of the client's own, or the game's."""
    given = {name: clean(each) if isinstance(each, str) else each for name, each in request.values.items()}
    if handler := _handlers.get(request.name):
        values = msgspec.structs.asdict(msgspec.convert(given, handler.values))
        return partial(handler.call, asker, **values), handler.once
    wanted = msgspec.convert(given, actions.by_name[request.name])
    if isinstance(wanted, actions.View):
        return lambda: panes.pane(wanted.build(asker.who)), None
    return lambda: _said(actions.perform(asker.who, wanted)), receipts.do_action


def _said(screen: Screen) -> str | None:
    return " ".join(each.text for each in screen if isinstance(each, Line)) or None
