"""Tokens: keys and clues that only triggers and staff can make. They never add a die."""

from game.conflict import Person
from game.names import pick
from game.refusal import Refusal
from game.text import bare
from world.characters import blocking
from world.characters.events import TokenMoved
from world.core.events import publish
from world.core.transactions import transaction
from world.models import Profile, Token

MOST = 60
"""The most tokens that one character can hold."""
_MOST_FROM_ONE = 15
"""The most of those that can come from one other account."""


def held_by(who: Person) -> list[Token]:
    return list(Token.objects.filter(character=who.id).order_by("folded"))


def holds(who: Person, name: str) -> bool:
    return Token.objects.filter(character=who.id, folded=bare(name)).exists()


def find(who: Person, typed: str) -> Token:
    return pick(typed, held_by(who), lambda each: each.name, "token held")


def _check_room_for(who: Person, name: str) -> None:
    if not Profile.objects.filter(pk=who.id).exists():
        raise Refusal(f"Only a player's character can hold a token, and {who.name} is none.")
    if holds(who, name):
        raise Refusal(f"{who.name} holds that already.")
    if Token.objects.filter(character=who.id).count() >= MOST:
        raise Refusal(
            f"{who.name} holds {MOST} tokens, which is the most, and must 'drop' one to take {name}."
        )


@transaction()
def make(who: Person, name: str, description: str = "") -> None:
    _check_room_for(who, name)
    Token.objects.create(character=who.id, name=name, folded=bare(name), description=description)
    publish(TokenMoved(name, None, who))


@transaction()
def remove(who: Person, name: str) -> None:
    if (token := Token.objects.filter(character=who.id, folded=bare(name)).first()) is None:
        raise Refusal(f"{who.name} does not hold that.")
    token.delete()
    publish(TokenMoved(token.name, who, None))


@transaction()
def hand_over(who: Person, token: Token, other: Person) -> None:
    blocking.check(who, other)
    _check_room_for(other, token.name)
    gifts = Token.objects.filter(character=other.id, given_by=who.account)
    if who.account != other.account and gifts.count() >= _MOST_FROM_ONE:
        raise Refusal(
            f"{other.name} holds {_MOST_FROM_ONE} tokens from you, which is the most from one player."
        )
    Token.objects.filter(pk=token.pk).update(character=other.id, given_by=who.account)
    publish(TokenMoved(token.name, who, other))


def forget(character: int) -> None:
    Token.objects.filter(character=character).delete()
