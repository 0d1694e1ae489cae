import inflect
from evennia.objects import objects

from tests.server.patches.unpatched import run


def test_unpatched_inflect_parses_its_source_again_and_again():
    program = """
import os, sys
parsed = []
def note(event, arguments):
    if event == "compile" and "class engine" in str(arguments[0]):
        parsed.append(event)
    if len(parsed) == 5:
        print("again and again", flush=True)
        os._exit(0)
sys.addaudithook(note)
import inflect
print("once")
"""
    assert run(program) == "again and again"
    assert objects.inflect is inflect, "Evennia no longer imports it."


def test_inflect_is_imported_without_its_slow_checks_and_still_works():
    assert "check_argument_types" not in " ".join(inflect.engine.plural.__code__.co_names)
    assert inflect.engine().plural("die") == "dice"
