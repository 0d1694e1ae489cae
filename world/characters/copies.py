"""Where the game repeats a player's words: its own lines in a scene, and notices that wait for a login.

Each copy has a `source`, which is the `TextKind.key` of what it repeats. That is how an erasure finds it.
"""

from collections.abc import Callable, Collection

from world.models import Notice, Utterance


def redact(source: str, redacted: Callable[[str], str]) -> None:
    """Take some words out of the lines that repeat a text, and drop the notices that do."""
    for key, text in list(Utterance.objects.filter(source=source).values_list("pk", "text")):
        if (kept := redacted(text)) != text:
            Utterance.objects.filter(pk=key).update(text=kept)
    drop_notices([source])


def drop_notices(sources: Collection[str]) -> None:
    Notice.objects.filter(source__in=sources).delete()
