"""Stores the built-in channels and boards, and gives each letter the number that it had."""

from collections import Counter
from itertools import batched

from django.apps.registry import Apps
from django.db import migrations

CHANNELS = (
    ("Public", "pub", "main", "Everyone, out of character."),
    ("Staff", "staff", "staff", "Staff alone."),
)
BOARDS = (
    ("announcements", "news", "News from staff."),
    ("general", "open", "Anything about the game."),
    ("plots", "open", "Scenes wanted, and stories under way."),
)
BATCH = 500


def add_built_ins(apps: Apps, _: object) -> None:
    for name, alias, access, purpose in CHANNELS:
        apps.get_model("world", "Channel").objects.create(
            name=name, folded=name.lower(), alias=alias, access=access, purpose=purpose
        )
    for name, access, purpose in BOARDS:
        apps.get_model("world", "Board").objects.create(name=name, access=access, purpose=purpose)


def number_letters(apps: Apps, _: object) -> None:
    """A letter's other recipients are found by name, since no name is ever given to a second character."""
    letters = apps.get_model("world", "Letter").objects
    characters = dict(apps.get_model("world", "Name").objects.values_list("text", "profile"))
    counts: Counter[int] = Counter()
    for batch in batched(list(letters.order_by("id").only("recipient", "addressed")), BATCH):
        for letter in batch:
            counts[letter.recipient] += 1
            most, _, last = letter.addressed.rpartition(" and ")
            names = [letter.addressed] if letter.addressed in characters else [*most.split(", "), last]
            letter.number = counts[letter.recipient]
            letter.recipients = sorted({letter.recipient, *filter(None, map(characters.get, names))})
        letters.bulk_update(batch, ["number", "recipients"])
    for character, count in counts.items():
        apps.get_model("world", "Profile").objects.filter(pk=character).update(last_letter=count)


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0011_community"),
    ]

    operations = [
        migrations.RunPython(add_built_ins),
        migrations.RunPython(number_letters),
    ]
