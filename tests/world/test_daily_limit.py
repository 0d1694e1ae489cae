from world.core import transactions
from world.models import Request, Utterance

LONG = "word " * 400
LIFTS = "The limit lifts in"


def test_one_limit_covers_every_kind_of_words_and_stops_no_defence(game, ann, bob):
    game.admin.does("tune limit.daily = 5000")
    ann.does(":waves.", "request Help = Please.", f"page Bob = {LONG}", f"say {LONG}")
    stored = Utterance.objects.count()
    for line in (
        ":bows.",
        "ooc Hello.",
        "narrate It rains.",
        "roll 2d6",
        "pose/edit waves = nods",
        "page Bob = Hello.",
        "pub Hello.",
        "mail Bob = Hello/There.",
        "bb/post general = Hello/There.",
        "request More = Please.",
        "request/reply 1 = Please.",
    ):
        assert LIFTS in ann.cannot(line), line
    assert Utterance.objects.count() == stored

    ann.does("pose/undo", "request/close 1", "report Bob = He is rude.")
    assert LIFTS in ann.cannot("report Bob = He is still rude.")
    assert Request.objects.count() == 2
    bob.does("narrate Ann trips.")
    ann.does(f"veto {Utterance.objects.latest('id').pk}")
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = The vault is open.")
    bob.does("agree")
    ann.does("bid all", "ready", "block Bob")
    game.admin.does(*[f"say {LONG}"] * 4)

    game.wait("23h")
    assert f"{LIFTS} 1 hour" in ann.cannot(":bows.")
    game.wait("1h")
    ann.does(":bows.")


def test_a_narration_counts_for_its_index_a_refused_line_for_nothing_and_staff_can_lift_the_limit(game, ann):
    game.admin.does("tune limit.daily = 5000", "mute Ann = 1m")
    for _ in range(3):
        ann.cannot(f"say {LONG}")
    game.wait("2m")
    ann.does(f"narrate {LONG}")
    assert LIFTS in ann.cannot(":bows.")
    game.admin.does("tune limit.daily = 0")
    ann.does(":bows.")


def test_a_restart_keeps_the_count(game, ann):
    game.admin.does("tune limit.daily = 1000")
    ann.does(f"say {'x' * 900}")
    transactions.clear_caches()
    assert "the most that one account can" in ann.cannot("say More.")
