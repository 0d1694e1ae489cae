"""Names, mentions, search and help, for players who do not write English."""

import pytest

from game.record import terms
from game.record.mentions import names_any
from game.scripts import has_phrase
from world.ledger import ranking
from world.models import Fact, IndexVersion


@pytest.mark.parametrize(
    ("text", "name", "is_named"),
    [
        ("彼はAnnに手を振った。", "Ann", True),
        ("彼は凛に手を振った。", "凛", True),
        ("アンナが来た。", "アン", False),
        ("パトが来た。", "ハト", False),
        ("민수는 웃었다.", "민수", True),
        ("민순이 웃었다.", "민수", False),
        ("Bob은 웃었다.", "Bob", True),
        ("राम ने देखा।", "राम", True),
        ("आराम करो।", "राम", False),
        ("रामायण पढ़ो।", "राम", False),
        ("הוא נופף לדוד.", "דוד", True),
        ("הוא בודד.", "דד", False),
        ("علي آمد", "علی", True),
        ("Иван пришёл.", "Иван", True),
        ("Иванов пришёл.", "Иван", False),
        ("Annie waves.", "Ann", False),
    ],
)
def test_a_name_is_found_by_the_rules_of_its_script(text, name, is_named):
    assert has_phrase(text, name) == names_any(text, [name]) == is_named


@pytest.mark.parametrize(
    ("fact", "finds", "misses"),
    [
        ("バスが港に着いた。", "ﾊﾞｽ", "パス"),
        ("کلید زیر میز است.", "كليد", "کلاه"),
        ("او نمی\u200cخواهد برود.", "نمیخواهد", "نمیداند"),
        ("दरवाज़े में कील है।", "दरवाजा", "काल"),
        ("금고는 비어 있다.", "금고", "그고"),
        ("הַמַּפְתֵּחַ אבד.", "מפתח", "פתוח"),
        ("Красный ключ украден.", "красного ключа", "синий"),
        ("Война закончилась.", "войны", "воин"),
        ("שלושה מלכים באו.", "מלך", "מלח"),
    ],
)
def test_search_finds_another_form_of_a_word_and_no_other_word(game, fact, finds, misses):
    game.admin.does(f"fact/add {fact}")
    assert [each.text for each in ranking.page(finds).facts] == [fact]
    assert ranking.page(misses).facts == []


def test_the_index_is_built_again_when_the_stemmer_changes(game, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(terms, "VERSION", "an older one")
        older.setattr(terms, "split", lambda text: ["nonsense"])
        game.admin.does(*(f"fact/add Lantern {number} is lit." for number in range(25)))
        game.wait("1m")
    assert IndexVersion.objects.get().version == "an older one" and not ranking.page("lantern").facts
    game.wait("1m")
    assert IndexVersion.objects.get().version == terms.VERSION
    assert ranking.page("lanterns 0").facts == [Fact.objects.order_by("id").first()]
    assert not Fact.objects.filter(words__contains="nonsense").exists()


@pytest.mark.parametrize(
    ("name", "look_alike"), [("علی\u200cرضا", "عليرضا"), ("凛", "凛"), ("タロウ", "夕口ウ"), ("Сора", "Copa")]
)
def test_a_name_may_have_what_its_script_needs_and_may_not_be_imitated(game, name, look_alike):
    game.player(name)
    assert name in game.connect().cannot(f'create "{look_alike}" orchid-lamp-42')


@pytest.mark.parametrize("name", ["An\u200cn", "A", "あ", "علی\u200c"])
def test_a_joiner_or_a_single_letter_is_otherwise_refused(game, name):
    assert "A name has" in game.connect().cannot(f'create "{name}" orchid-lamp-42')


@pytest.mark.parametrize("topic", ["бой", "ルール", "नियम"])
def test_a_help_topic_may_be_in_any_script(game, ann, client, topic):
    game.admin.does(f"help/set {topic.upper()} = Be kind.")
    assert "Be kind." in ann.does(f"help {topic}") and "Be kind." in client.get(f"/help/{topic}/").text
    assert topic in ann.does("help all") and client.get("/help/").status_code == 200
    game.admin.does(f"help/remove {topic}")
    assert client.get(f"/help/{topic}/").status_code == 404
