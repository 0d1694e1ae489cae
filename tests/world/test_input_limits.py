"""Input past a limit is refused at once, with the limit named."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext


@pytest.mark.parametrize("line", ["page {} = Hello.", "mail {} = Hello/There."])
@pytest.mark.parametrize("names", ["a," * 5900, "a," * 21, "Bob " * 21, "Bob and " * 1000], ids=len)
def test_a_long_list_of_names_is_refused_without_looking_each_up(game, line, names):
    ann, _ = game.player("Ann"), game.player("Bob")
    with CaptureQueriesContext(connection) as queries:
        assert "Name 1 to 20 characters" in ann.cannot(line.format(names))
    assert len(queries) < 10
    ann.does(line.format("Bob, " * 20))
