"""Input past a limit is refused at once, with the limit named."""

import re
import sys
import unicodedata
from unittest.mock import Mock

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game import text
from game.record import relevance
from world.core.app import app


@pytest.mark.parametrize("line", ["page {} = Hello.", "mail {} = Hello/There."])
@pytest.mark.parametrize("names", ["a," * 5900, "a," * 21, "Bob " * 21, "Bob and " * 1000], ids=len)
def test_a_long_list_of_names_is_refused_without_looking_each_up(game, line, names):
    ann, _ = game.player("Ann"), game.player("Bob")
    with CaptureQueriesContext(connection) as queries:
        assert "Name 1 to 20 characters" in ann.cannot(line.format(names))
    assert len(queries) < 10
    ann.does(line.format("Bob, " * 20))


@pytest.mark.parametrize("verb", ["pose", "narrate", "facts/check", "facts", "look", "xyzzy"])
def test_text_that_would_be_slow_to_fold_is_refused_before_any_command_sees_it(game, verb):
    ann = game.player("Ann")
    assert "the most is 12,000" in ann.cannot(f"{verb} " + "\ufdfa" * 9990)
    for marks in ("\u0315\u0316" * 16, "\u0591\u200b" * 16, "\u0f73" * 31):
        assert "over 30 accents" in ann.cannot(f"{verb} a{marks}")


def test_the_quick_tests_miss_no_ligature_and_no_mark():
    for each in map(chr, range(0x80, sys.maxunicode + 1)):
        if unicodedata.decomposition(each) or unicodedata.combining(each):
            size = len(unicodedata.normalize("NFKC", each))
            assert text.length(each) == (size if size > 3 else 1)
            assert not text._is_mark(each) or text._MAY_BE_MARKS.match(each * 31)


def test_a_ligature_counts_as_its_letters_and_other_scripts_lose_no_room(game):
    ann = game.player("Ann")
    ann.does("emit " + "\ufdfa" * 555, "emit " + "한…é" * 3333, "emit a" + "\u0316" * 30)
    assert "8 characters too long: the most is 10,000" in ann.cannot("emit " + "\ufdfa" * 556)


@pytest.mark.parametrize(("method", "path", "cap"), [("get", "/facts/", 4000), ("post", "/login/", 48_000)])
def test_a_form_or_a_query_has_limits_too(game, method, path, cap):
    send = getattr(Client(headers={"host": "localhost"}), method)
    for value, limit in (("a" * cap, f"the most is {cap:,}"), ("a" + "\u0316" * 31, "over 30 accents")):
        response = send(path, {"q": value})
        assert response.status_code == 413 and limit in response.text


@pytest.mark.parametrize("path", ["/facts/", "/subjects/"])
def test_a_search_on_the_web_is_cut_to_fit_even_if_it_is_all_ligatures(game, path):
    assert Client(headers={"host": "localhost"}).get(path, {"q": "\ufdfa" * 200}).status_code == 200


@pytest.mark.parametrize("verb", ["finger", "about", "subjects", "facts", "help", "audit"])
def test_a_name_or_a_search_has_the_limit_of_a_sentence(game, verb):
    assert "the most is 1,000" in game.admin.cannot(f"{verb} " + "한" * 10_000)


def test_a_help_page_has_a_limit_on_markup(game):
    game.admin.does("help/set lore = " + "[" * 3000)
    assert "the most is 3,000" in game.admin.cannot("help/set lore = " + "[" * 3001)


@pytest.mark.parametrize("number", [2**31, 10**20, "9" * 5000], ids=["2**31", "10**20", "5000 digits"])
def test_a_number_too_large_for_any_row_is_not_found_on_every_route(game, number):
    web = Client(headers={"host": "localhost"})
    paths = [
        re.sub(r"<int:\w+>", str(number), each.pattern) for each in app.routes if "<int:" in each.pattern
    ]
    assert f"characters/{number}/portrait.webp" in paths
    assert {web.get(f"/{each}").status_code for each in paths} == {404}


def test_a_text_of_many_sentences_is_compared_a_bounded_number_of_times(monkeypatch):
    compare = Mock(return_value=1)
    monkeypatch.setattr(relevance, "_closeness", compare)
    for prose, most in (("Ha! " * 2490, 3), (" ".join(f"Ha {number}!" for number in range(1200)), 600)):
        compare.reset_mock()
        assert relevance.Text(prose).closeness(prose, {}) == 1
        assert compare.call_count <= most
