import pytest

from game import wording


@pytest.fixture(autouse=True)
def plain_wording(monkeypatch):
    """The rules are tested with no database, in a process that may also hold a live game."""
    monkeypatch.setattr(wording, "_source", wording.Wording)
