import pytest

from game.editing import replace_once


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("can't say I can", "can", "may", "can't say I may"),
        ("'an' hand", "an", "a", "'a' hand"),
        ("will recieve it", "ie", "ei", "will receive it"),
        ("cafe\u0301 or cafe", "cafe", "bar", "cafe\u0301 or bar"),
        ("彼は手を振った。", "手", "旗", "彼は旗を振った。"),
        ("is it (so)?", "(so)?", r"\1", r"is it \1"),
    ],
)
def test_one_place_is_replaced(text, old, new, expected):
    assert replace_once([text], old, new) == (0, expected)


@pytest.mark.parametrize("old", ["", "absent"])
def test_words_that_are_not_there_match_nothing(old):
    assert replace_once(["some text"], old, "new") is None
