"""Every column that can hold text is declared by a kind, or excused by name."""

import pytest

from tests.texts import columns
from world.boards import boards
from world.core.app import app


def test_every_text_column_is_declared_or_excused():
    assert not columns.unaccounted_for(), (
        "Declare these with app.text, or excuse them in tests/texts/columns.py."
    )


def test_no_column_is_both_and_no_name_is_out_of_date():
    named = columns.excused() | columns.COPIES | columns.FOR_STAFF
    assert not named & columns.declared().keys()
    assert not (named | columns.declared().keys()) - columns.text_columns().keys()


def test_removing_any_declaration_is_noticed(monkeypatch):
    for name, kind in list(app.texts.items()):
        with monkeypatch.context() as patch:
            patch.delitem(app.texts, name)
            assert columns.unaccounted_for() or not (kind.fields or kind.bylines), name
            with pytest.raises(LookupError):
                kind.admit(None, "Words.")


def test_a_kind_is_registered_once():
    with pytest.raises(ValueError, match="already"):
        app.text(type(boards.TEXT)("post", boards.Post, ("body",)))
