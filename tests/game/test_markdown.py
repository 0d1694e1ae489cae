"""Markdown reads the same on a screen as on the web."""

import re
from html import unescape

import pytest

from game import markdown
from game.screen import Grid

PAGES = [
    "# Wolf\nHunts.\n# Bear\nSleeps.",
    "---\ntoc: Lore\naliases:\n- wolves\n---\n# Wolf\nHunts.",
    "- one\n  1. two\n     - three\n\n  ```\n  four\n  ```\n\n> five\n> > six\n\n---\n\n~~seven~~",
    "Setext\n===\n\n| a | b |\n|---|---|\n| c | d |\n\n- | e |\n  |---|\n  | f |",
    "<!-- not\nfor readers -->\nShown `<!-- this -->` too, &amp; [that][1].\n\n[1]: other.md",
]


def words(text):
    return re.findall(r"[a-z]+", text.lower().replace("struck out:", ""))


@pytest.mark.parametrize("source", PAGES)
def test_a_screen_has_the_same_words_in_the_same_order(source):
    blocks = markdown.as_screen(source)
    text = " ".join(
        str([each.columns, each.rows]) if isinstance(each, Grid) else each.text for each in blocks
    )
    assert words(text) == words(unescape(re.sub("<[^>]*>", " ", markdown.as_html(source))))
    assert not {"toc", "readers"} & set(words(text))


def test_a_rule_at_the_top_is_not_taken_for_front_matter():
    assert "Once" in markdown.as_html("---\nOnce upon a time.\n\n---\n")


def test_a_link_to_a_section_of_another_page_keeps_it():
    html = markdown.as_html("## The second look\n[it](record.md#the-second-look)")
    assert 'id="the-second-look"' in html and 'href="/help/record/#the-second-look"' in html


def test_only_settings_and_comments_are_hidden():
    for kept in (
        "---\nNote: read this.\n\nNo godmoding.\n\n---\nBe kind.",
        "~~~\n<!-- a -->\n~~~",
        "\\<!-- a -->",
    ):
        assert markdown.for_readers(kept) == kept
    assert markdown.for_readers("\n---\n# site settings\ntitle: x\ntags:\n- a\n---\n# Wolf") == "# Wolf"
    assert markdown.as_screen("See [the rules](/help/rules/).")[0].text == "See the rules (help rules)."
