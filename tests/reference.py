"""The tables in docs/ that derive from the code. `python -m tests.reference` writes them again."""

import os
import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
_GENERATED = re.compile(r"^(<!-- (settings|words: (\w+)) -->\n)(?:\n\|.*\n(?:\|.*\n)*)?", re.MULTILINE)


def _table(head, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def _settings():
    from world.core.settings import declared

    rows = [
        (f"`{each.name}`", each.show(each.default), f"{each.help} It takes {each.allowed()}.")
        for each in declared().values()
    ]
    return _table(("Setting", "Default", "Meaning"), rows)


def _words(role):
    from game.triggers.vocabulary import glossary

    rows = [(", ".join(f"`{each}`" for each in forms), meaning) for meaning, forms in glossary(role).items()]
    return _table((role.title(), "Meaning"), rows)


def current(text):
    return _GENERATED.sub(lambda found: f"{found[1]}\n{_words(found[3]) if found[3] else _settings()}", text)


if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "world.standalone_settings"
    django.setup()
    for path in DOCS.glob("*.md"):
        path.write_text(current(path.read_text()))
