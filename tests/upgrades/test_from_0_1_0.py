"""0.1.0 left the words of a void fact in view."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.e2e.harness import Server


@pytest.mark.slow
def test_a_void_facts_words_are_for_staff_alone_after_the_upgrade(tmp_path):
    data = shutil.copytree(Path(__file__).parents[1] / "releases" / "0.1.0", tmp_path / "data")
    with closing(sqlite3.connect(data / "sayso.sqlite3")) as stored, stored:
        stored.execute("UPDATE world_fact SET voided = 'No.'")
    server = Server(data, env={})
    try:
        bob = server.start().login("Bob")
        assert "The tram is late." not in bob.do("fact 1") + bob.do("facts/all tram") + bob.do("facts/all")
        assert "The tram is late." in server.login("admin").do("fact 1")
    finally:
        server.stop()
