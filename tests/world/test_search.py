import pytest


@pytest.mark.parametrize(
    ("words", "found"),
    [("VAULT", 2), ("vau door", 1), ("cafe", 1), ("doors", 1), ("ault", 0), ("金庫", 1), ("a", 2)],
)
def test_search_matches_the_starts_of_words_in_any_case_and_accent(game, bob, words, found):
    bob.does("narrate The vault doors are shut.", "narrate A café hides the vault.", "narrate 大きな金庫です")
    game.wait("30m")
    assert bob.does(f"facts {words}").count("unlocked") == found


@pytest.mark.parametrize(
    ("words", "found"), [("СЕЙФ", 1), ("закр", 1), ("ейф", 0), ("금고", 1), ("นิรภัย", 1), ("خزنة", 1)]
)
def test_search_goes_by_word_starts_in_any_script_that_has_them(game, bob, words, found):
    bob.does("narrate Сейф закрыт.", "narrate 금고가 닫혔다.", "narrate ตู้นิรภัยปิดอยู่", "narrate الخزنة مغلقة")
    game.wait("30m")
    assert bob.does(f"facts {words}").count("unlocked") == found


def test_the_ledger_is_paged(game, bob):
    bob.does(*(f"narrate Lamp {number} is lit." for number in range(25)))
    game.wait("30m")
    assert bob.does("facts lamp").count("is lit") == 20
    assert bob.does(bob.last[2].command).count("is lit") == 5
