import pytest

from world.core import ticker
from world.models import SceneLog, Utterance


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("say Hello.", 'Ann says, "Hello."'),
        ('"Hello."', 'Ann says, "Hello."'),
        ('"He said "no"', 'Ann says, "He said "no""'),
        ("“Hello", 'Ann says, "Hello"'),
        (":waves.", "Ann waves."),
        (";'s hat drips.", "Ann's hat drips."),
        (";abel grins.", "[by Ann] Annabel grins."),
        ("+POSE /shrugs/", "Ann /shrugs/"),
        ("@emit Rain.", "[by Ann] Rain."),
        ("ooc brb", '[OOC] Ann says, "brb"'),
        ("ooc :nods.", "[OOC] Ann nods."),
        ("ooc :)", '[OOC] Ann says, ":)"'),
        (":sits.%r%tShe sighs.", "Ann sits.\n|   She sighs."),
    ],
)
def test_mush_fingers_work(ann, bob, line, heard):
    bob.read()
    ann.does(line)
    assert bob.read() == heard


def test_pages_go_by_name_and_back_to_the_last(game, ann, bob):
    mary = game.player("Mary Jane")
    ann.does("page mary jane, bob = Hello.")
    assert '[Page to Mary Jane and Bob] Ann says, "Hello."' in mary.read()
    mary.does("reply :waves.")
    assert "Mary Jane waves." in bob.read()
    ann.does("page Bob = One.", "page Two.")
    assert "Two." in bob.read() and mary.read() == ""
    assert "page Bob = <text>" in ann.cannot("page Bob three")
    bob.leave()
    assert "will wait for Bob" in ann.does("page Four.")
    assert "Four." in game.login("Bob").greeting


def test_a_block_covers_every_character_of_both_accounts_both_ways(game, ann, bob, cy):
    bob.does("alts/new Robert")
    robert = game.login("Robert")
    robert.does("city", "chargen/quick")
    ann.does("block Bob")
    for one, other in ((ann, "Robert"), (robert, "Ann")):
        for line in (f"page {other} = Hi.", f"mail {other} = Hi/There.", f"attack {other}/social"):
            assert "block" in one.cannot(line)
    ann.read()
    robert.does("pub Anyone?")
    assert "Anyone?" in cy.read() and "Anyone?" not in ann.read() + ann.does("pub")
    ann.does("unblock bob", "page Robert = Hi.")


def test_a_block_waits_for_an_open_conflict_to_end(ann, bob, roll):
    ann.does("attack Bob/physical", "bid all")
    bob.does("block Ann")
    assert "Ann wins" in roll("aaa", ann, bob)


def test_the_channel_can_be_left(ann, bob):
    bob.does("pub/off")
    ann.does("pub Hello.")
    assert bob.read() == ""
    bob.cannot("pub Hi.")


def test_who_works_before_login_and_gives_away_no_places(game, ann):
    screen = game.connect().does("WHO")
    assert "Ann" in screen and "Square" not in screen
    assert "Square" in ann.does("who") and "rocket" in ann.does("where")


def test_profiles_and_descriptions(ann, bob):
    ann.does("finger/set limits = No spiders.", "desc me = Tall.")
    assert "Roleplay limits: No spiders." in bob.does("finger ann")
    assert "Tall." in bob.does("look ann")
    bob.cannot("desc Ann = Short.")
    bob.cannot("desc here = Mine.")


def test_three_characters_an_account_and_two_connections_at_once(game, ann, bob):
    ann.does("alts/new Two", "alts/new Three")
    assert "at most 3" in ann.cannot("alts/new Four")
    again = game.login("Ann")
    bob.does("say Hello.")
    assert "Hello." in ann.read() and "Hello." in again.read()
    again.leave()
    assert "Here: Ann" in bob.does("look")


@pytest.mark.parametrize(
    "name", ["ann", "ÁNN", "Аnn", "admin", "Sergeant Pike", "here", "7up", "a|rb", "x" * 31]
)
def test_names_that_cannot_be_taken(game, ann, name):
    game.connect().cannot(f'create "{name}" orchid-lamp-42')


def test_part_of_a_password_never_becomes_a_name(game):
    assert "quotes" in game.connect().cannot("create Eve correct horse battery")
    game.connect().does('create "Eve" correct horse battery')
    game.connect().does("connect eve correct horse battery")


def test_wrong_passwords_slow_the_guesser_but_not_the_household(game, ann, bob):
    guesser = game.connect()
    for _ in range(3):
        assert "do not match" in guesser.cannot("connect Ann wrong")
    assert "Try again in 2 seconds" in guesser.cannot("connect Ann orchid-lamp-42")
    game.login("Bob")
    game.connect("10.9.9.9").does("connect Ann orchid-lamp-42")
    game.wait("2s")
    guesser.does("connect Ann orchid-lamp-42")


def test_sign_ups_are_limited_by_address(game):
    game.admin.does("tune limit.signups = 1")
    game.connect().does("create Eve orchid-lamp-42")
    assert "Too many" in game.connect().cannot("create Fay orchid-lamp-42")
    game.wait("61m")
    game.connect().does("create Fay orchid-lamp-42")


def test_changing_a_password(game, ann):
    ann.cannot("password wrong = new-secret-99")
    ann.does("password orchid-lamp-42 = new-secret-99")
    game.connect().cannot("connect Ann orchid-lamp-42")
    game.connect().does("connect Ann new-secret-99")


def test_someone_who_reconnects_reads_what_they_missed(game, ann, bob):
    bob.does(":enters.")
    ann.leave()
    bob.does(":sits.", "ooc Where did she go?")
    greeting = game.login("Ann").greeting
    assert "Bob sits." in greeting and "Bob enters." not in greeting and "Where did" not in greeting


def test_a_newcomer_catches_up_only_on_those_still_here(game, ann, bob):
    ann.does("say A secret.", "home")
    bob.does(":waits.")
    eve = game.player("Eve")
    assert "recap" in eve.does("city")
    assert "Bob waits." in eve.does("recap") and "secret" not in eve.does("recap")


def test_pose_order_puts_the_longest_wait_first(game, ann, bob, cy):
    bob.does(":one.")
    game.wait("1m")
    ann.does(":two.", "order")
    assert [row[0] for row in ann.last[1].rows] == ["Cy", "Bob", "Ann"]


def test_a_log_has_conflicts_but_no_asides_or_pages_and_needs_everyones_agreement(game, contest, ann, bob):
    ann.does("log/start The Vault")
    assert "starts log" in bob.read()
    ann.does("ooc Private.", "page Bob = Private.", ":arrives.")
    contest("aaa")
    eve = game.player("Eve")
    assert "being kept as log" in eve.does("city")
    key = SceneLog.objects.get().pk
    assert "still running" in ann.cannot("log/publish")
    eve.cannot("log/stop")
    text = bob.does("log/stop") and ann.does(f"log {key}")
    assert (
        all(part in text for part in ("Ann arrives.", "If Ann wins: The vault is open.", "Total margin"))
        and "bids" not in text
        and "Private" not in text
    )
    ann.does("log/publish")
    eve.cannot(f"log {key}")
    bob.does("log/publish")
    eve.does(f"log {key}")
    eve.cannot(f"log/unpublish {key}")
    ann.does("log/unpublish")
    eve.cannot(f"log {key}")


def test_forgotten_logs_stop_and_unlogged_lines_go_after_a_week(game, ann):
    ann.does("say Unlogged.", "log/start", "say Logged.")
    game.wait("8d")
    with game.committing():
        ticker.tick()
    assert "has stopped" in ann.read()
    assert [each.text for each in Utterance.objects.filter(kind="say")] == ['Ann says, "Logged."']


def test_mail_boards_and_requests_are_counted_at_login(game, ann, bob):
    ann.does("request A pier = Please.")
    ann.leave()
    bob.does("mail ann = Friday/Free at 8/9?", "bbpost plots/Heist = Tonight.")
    bob.cannot("bb/post announcements = Me/Hello.")
    key = game.admin.does("request").split("\n")[2].split()[0]
    bob.cannot(f"request {key}")
    game.admin.does(f"request/close {key} = Built.")
    ann = game.login("Ann")
    assert all(f"1 unread {each}" in ann.greeting for each in ("letter", "post", "request"))
    assert (
        "Free at 8/9?" in ann.does("mail 1")
        and "Tonight." in ann.does("bb/next")
        and "Built." in ann.does(f"request {key}")
    )
    assert "unread" not in game.login("Ann").greeting
    ann.does("mail/reply 1 = Yes.", "mail/delete 1")
    assert "Re: Friday" in bob.does("mail") and "no mail" in ann.does("mail")


def test_a_report_reaches_staff_with_the_recent_scene(game, ann, bob):
    admin = game.admin
    bob.does(":looms.", "ooc Rude aside.", "page Ann = Rude page.")
    key = ann.does("report Bob = He is rude.").split()[2]
    assert "Report about Bob" in admin.read()
    assert all(part in admin.does(f"request {key}") for part in ("Bob looms.", "Rude aside.", "Rude page."))


def test_a_deleted_characters_say_in_a_log_and_their_name_stay_with_their_account(ann, bob):
    ann.does("alts/new Zed", "switch Zed", "log/start Secret", "log/stop", "log/publish", "switch Ann")
    ann.cannot("log/unpublish 1")  # or the answer would give away that Zed is hers
    assert "keeps log 1 private" in ann.does("alts/delete Zed = Zed", "log/unpublish 1")
    assert "is taken" in bob.cannot("alts/new Zed")
    ann.does("alts/new Zed")


@pytest.mark.parametrize(
    "text", ["See http://example.org/x for more", "I can do 3/4 of it", "Well " * 20 + "and/or"]
)
def test_a_slash_that_ends_no_subject_leaves_a_letter_whole(ann, bob, text):
    ann.does(f"mail Bob = {text}")
    assert text in bob.does("mail 1")


def test_a_report_with_an_equals_sign_and_no_name_is_filed_whole(game, ann):
    ann.does("report He said 2+2=5 and was rude")
    assert "He said 2+2=5 and was rude" in game.admin.does("request 1")


def test_a_changed_password_outlasts_the_next_login(game, ann):
    ann.does("password orchid-lamp-42 = quiet-harbour-77")
    for _ in range(2):
        game.connect().does("connect Ann quiet-harbour-77")
    game.connect().cannot("connect Ann orchid-lamp-42")
