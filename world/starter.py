"""What a new game begins with."""

from world import accounts
from world.models import Partner, Profile
from world.stage import accounts as stage_accounts
from world.stage import building

OWNER = "admin"


def is_new() -> bool:
    return not Profile.objects.exists()


def create(password: str) -> None:
    """Make the starter world and its owner, all or nothing."""
    with stage_accounts.creating():
        lobby = building.make_room("The Lobby", "lobby")
        building.set_lobby(lobby)
        city = building.make_room("Gantry Square", "square")
        building.configure(city, ruleset="rocket", desc="Rain on tram lines.")
        building.make_exit(lobby, city, "city", ())
        building.make_exit(city, lobby, "lobby", ("out",))
        Partner.objects.create(room=city, name="Sergeant Pike", template="detective")
        for name, way, rules, partner, template in (
            ("Floor Nine", "office", "office", "Mr Pell", "manager"),
            ("The Mound", "chalk", "feegle", "Dougal", "brawler"),
        ):
            room = building.make_room(name, way)
            building.configure(room, ruleset=rules)
            building.make_exit(lobby, room, way, ())
            building.make_exit(room, lobby, "lobby", ("out",))
            Partner.objects.create(room=room, name=partner, template=template)
        accounts.create(OWNER, accounts.hash_password(password), owner=True)
