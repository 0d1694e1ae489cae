"""Sparring partners and opponents, as players see them."""

from game.screen import Block, Line, notice, title
from world.characters import partners
from world.models import Partner
from world.roleplay.scenes import Scene


def in_room(scene: Scene) -> list[Block]:
    """A line for each of those in a room that plays a ruleset."""
    if scene.ruleset is None:
        return []
    blocks: list[Block] = []
    for each in scene.partners():
        claim = _claim(scene, each)
        name = f"{each.name} (conflicts are real)" if each.is_opponent else each.name
        label = "Opponent" if each.is_opponent else "Sparring partner"
        blocks.append(Line(f"{name}, who claims: {claim}" if claim else name, label=label))
    return blocks


def _claim(scene: Scene, partner: Partner) -> str:
    """What it claims aloud. An opponent is not there to be practised on, so it has no ready-made claim."""
    if scene.ruleset is None or not scene.allows_claims:
        return ""
    return partner.claim or ("" if partner.is_opponent else scene.ruleset.standing_claim())


def close_up(scene: Scene, partner: Partner) -> list[Block]:
    """Its description, its sheet as it stands, and how to take it on."""
    rules = scene.ruleset
    blocks: list[Block] = [
        title(f"{partner.name}, {'an opponent' if partner.is_opponent else 'a sparring partner'}")
    ]
    if partner.description:
        blocks.append(Line(partner.description))
    if rules is None or (view := partners.find_view(rules, partner)) is None:
        return blocks
    blocks += rules.show_sheet(view.related, view.sheet)
    return [*blocks, *ways_to_meet(scene, partner)]


def ways_to_meet(scene: Scene, partner: Partner) -> list[Block]:
    """How to start a conflict against it."""
    if (rules := scene.ruleset) is None:
        return []
    if not partner.is_opponent:
        return [rules.hint(*rules.practice(partner.name, None))]
    warning = notice(f"This is not practice: what is lost to {partner.name} is really lost.")
    return [warning, *(rules.hint(*each) for each in rules.ways_to_oppose(partner.name))]
