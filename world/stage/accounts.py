"""Evennia's accounts and characters."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from django.contrib.auth.hashers import make_password
from django.db.models import Q
from django.utils.crypto import salted_hmac
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB
from evennia.utils.create import create_account, create_object

from game import newcomers
from game.conflict import Person
from world.core import clock
from world.core.settings import rates
from world.core.transactions import transaction
from world.stage import CHARACTER, rooms

type Role = Literal["player", "builder", "staff"]

_PERMISSIONS: dict[Role, str] = {"staff": "Admin", "builder": "Builder", "player": "Player"}
_ROSTER = "0-roster"


@contextmanager
def creating() -> Iterator[None]:
    """A transaction that makes Evennia objects. If it fails, they are dropped from Evennia's cache too."""
    models: list[Any] = [AccountDB, ObjectDB]
    caches = [(model, set(model.__instance_cache__)) for model in models]
    try:
        with transaction():
            yield
    except BaseException:
        for model, before in caches:
            for key in set(model.__instance_cache__) - before:
                model.flush_cached_instance(model.__instance_cache__[key], force=True)
        raise


def find(account: int) -> Any:
    return AccountDB.get_cached_instance(account) or AccountDB.objects.filter(id=account).first()


def new_account(name: str, password_hash: str, *, owner: bool = False) -> int:
    account = create_account(name, None, None, is_superuser=owner)
    account.password = password_hash
    account.save(update_fields=["password"])
    if owner:
        account.permissions.add("Developer")
    return int(account.id)


def roster_account() -> int:
    """The account that has the roster's characters. No password opens it, and no character can have its name."""
    found = AccountDB.objects.filter(username=_ROSTER).values_list("id", flat=True).first()
    return int(found or new_account(_ROSTER, make_password(None)))


def new_character(account: int, name: str) -> int:
    home = rooms.lookup(rooms.lobby())
    locks = f"puppet:pid({account});delete:perm(Admin);edit:perm(Admin)"
    character = create_object(CHARACTER, name, home=home, locks=locks)
    find(account).characters.add(character)
    return int(character.id)


def rename(character: int, name: str) -> None:
    rooms.lookup(character).key = name


def delete(character: int) -> None:
    rooms.lookup(character).delete()


def password_hash(account: int) -> str:
    """Read afresh, since `sayso password` writes from another process."""
    stored: str = AccountDB.objects.filter(id=account).values_list("password", flat=True).get()
    return stored


def password_marks(accounts: Iterable[int]) -> dict[int, str]:
    """A fingerprint of each account's password hash, for telling when the password has changed."""
    stored = AccountDB.objects.filter(id__in=accounts).values_list("id", "password")
    return {
        each: salted_hmac("sayso.login", hashed, algorithm="sha256").hexdigest() for each, hashed in stored
    }


def set_password_hash(account: int, hashed: str) -> None:
    AccountDB.objects.filter(id=account).update(password=hashed)


def is_owner(account: int) -> bool:
    return bool(find(account).is_superuser)


def role(account: int) -> Role:
    found = find(account)
    return next((each for each, needs in _PERMISSIONS.items() if found.check_permstring(needs)), "player")


def set_role(account: int, new: Role) -> None:
    permissions = find(account).permissions
    for each in ("Admin", "Builder"):
        permissions.remove(each)
    permissions.add(_PERMISSIONS[new])


def is_staff(who: Person) -> bool:
    return who.account is not None and role(who.account) == "staff"


def staff() -> set[int]:
    """Every account that is staff."""
    is_staff = Q(db_tags__db_tagtype="permission", db_tags__db_key__in=("admin", "developer"))
    return set(AccountDB.objects.filter(is_staff | Q(is_superuser=True)).values_list("id", flat=True))


def age(account: int) -> float:
    """An account's age in real seconds. A wrong clock may have dated it in the future."""
    return abs(clock.wall() - created(account))


def is_established(account: int | None) -> bool:
    """Whether an account exists, and is past the guard on newcomers."""
    return bool(account and find(account) and not newcomers.is_new(age(account), rates()))


def created(account: int) -> float:
    """The Unix time at which an account was made."""
    return float(find(account).date_joined.timestamp())
