import pytest
from django.db import OperationalError, connection

from game.clock import HOUR
from tests.game.table import rounds
from world.conflicts import announcing, playing
from world.core import clock, ticker, transactions
from world.models import ConflictRow, SheetRow, Utterance


def open_conflict(ann, bob):
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = The vault is open.")
    bob.does("agree")


def stored():
    return list(SheetRow.objects.values_list("document")), list(ConflictRow.objects.values_list("document"))


def test_every_move_shows_both_pools_who_is_awaited_and_what_to_type(ann, bob, cy):
    ann.does("verbose on")
    cy.does("verbose on")
    open_conflict(ann, bob)
    cy.read()
    screen = ann.does("bid Climber")
    for part in ("Ann: 2 dice (Climber)", "Bob: 1 die", "Waiting for Ann and Bob: 10 minutes left", "ready"):
        assert part in screen
    assert "support <name> = <trait>" in cy.read()
    assert cy.conflict["moves"] == ["support", "lend", "pass"]
    assert ann.conflict["waiting"] == ["Ann", "Bob", "Cy"]
    assert ann.conflict["seed"] is None


def test_the_result_shows_dice_margin_fact_lock_and_returns(contest, ann, bob):
    bob.does("verbose on")
    screen = contest("arrr")
    for part in (
        "Round 1 goes to Ann",
        "Ann: 6 6 (sum 12)",
        "Bob wins, by a Critical margin",
        "Fact 1",
        "14 days",
    ):
        assert part in screen
    assert "Ann loses Climber, back in 1 hour" in screen
    assert ann.state["fact"]["text"] == "The vault is shut."


@pytest.mark.parametrize(
    "line", ["bid Climber, Wings", "bid Climber, Soft Step", "ready", "insist", "support Bob = Climber"]
)
def test_a_refused_move_changes_nothing_and_says_what_to_type(ann, bob, line):
    open_conflict(ann, bob)
    before = stored()
    assert "bid <trait>" in ann.cannot(line)
    assert stored() == before


def test_a_move_that_cannot_be_saved_is_refused_and_nobody_hears_of_it(game, ann, bob):
    def full(execute, sql, *args):
        if sql.startswith('UPDATE "world_conflictrow"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *args)

    open_conflict(ann, bob)
    game.expects_errors, before = True, stored()
    bob.read()
    with connection.execute_wrapper(full):
        assert "could not save" in ann.cannot("bid Climber")
    assert (stored(), bob.read()) == (before, "")
    ann.does("bid Climber")


def test_an_opening_that_cannot_be_saved_seats_nobody(game, ann, bob, monkeypatch):
    def full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    game.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(announcing, "Briefing", full)
        assert "could not save" in ann.cannot("attack Bob/physical")
    bob.does("attack Ann/physical")


def test_a_crowds_poses_pass_objection_in_one_tick(game, ann):
    ann.does(*["pose waits."] * 150, "narrate The tram is late.")
    game.time += 3600
    with game.committing():
        ticker.tick()
    assert not Utterance.objects.exclude(claim="").exists()
    assert "It reads: The tram is late." in ann.read()


def test_the_verbs_of_a_conflict_follow_its_players_out_of_the_room(ann, bob):
    assert "works in rooms that play rocket" in bob("home", "bid all")
    bob.does("city")
    open_conflict(ann, bob)
    assert "Bob bids" in bob.does("home", "bid all")


def test_the_result_applies_offline_and_is_read_at_the_next_login(game, ann, bob):
    open_conflict(ann, bob)
    ann.does("bid all", "ready")
    bob.leave()
    game.load_dice(rounds("aaa", 4, 6))
    game.wait("10m")
    game.wait("1h")
    bob = game.login("Bob")
    assert "Ann wins, by a Total margin" in bob.greeting
    assert "Brawler is back." in bob.greeting
    assert len(bob.traits("lost")) == 4
    assert "While you were away" not in game.login("Bob").greeting


def test_the_roll_stops_waiting_for_a_bystander_who_leaves(game, ann, bob, cy):
    open_conflict(ann, bob)
    ann.does("bid all", "ready")
    assert "Waiting for Cy" in bob.does("ready")
    cy.does("home")
    game.tick()
    assert ann.conflict["phase"] == "closed"


def test_a_bystander_idle_for_five_minutes_is_not_awaited(game, ann, bob, cy):
    game.wait("301s")
    open_conflict(ann, bob)
    assert ann.conflict["waiting"] == ["Ann", "Bob"]


def test_one_conflict_per_character_and_one_character_per_account(game, ann, bob, cy):
    alt = game.login("Ann")
    alt.does("alts/new Annie", "switch Annie", "city", "chargen/quick bruiser")
    cy.does("narrate It rains.")
    open_conflict(ann, bob)
    assert "only one of an account's" in alt.cannot("support Ann = Brawler")
    cy.does("support Ann = Brawler")
    assert "Cy is in conflict" in alt.cannot("challenge Cy/social = It snows.")
    assert "You are in conflict" in ann.cannot("challenge Cy/social = It snows.")


def test_one_account_starts_only_so_many_conflicts_an_hour_against_another(game, ann, bob):
    game.admin.does("tune guard.pair = 2", "tune timer.objection = 2h")
    for _ in range(2):
        bob.does("pose shuts the vault.")
        ann.does("challenge Bob/social = No.", "concede")
    bob.does("pose shuts the vault.")
    assert "only if Bob agrees" in ann.does("challenge Bob/social = No.")
    bob.does("refuse", "pose shuts it again.")
    assert "can start more in 1 hour" in ann.cannot("challenge Bob/social = No.")
    game.wait("1h")
    assert "agrees" not in ann.does("challenge Bob/social = No.")


def test_time_that_the_server_was_down_is_added_to_deadlines_but_game_time_runs_on(game, ann, bob):
    open_conflict(ann, bob)
    game.wait("1m")
    before = clock.now()
    game.time += 5 * HOUR
    transactions.clear_caches()
    clock.resume()
    game.tick()
    assert "9 minutes left" in ann.does("conflict")
    assert clock.now() == pytest.approx(before + 5 * HOUR)


def test_one_bad_row_does_not_stop_the_ticker(game, contest, ann, bob, monkeypatch):
    contest("rrr")
    game.expects_errors = True
    SheetRow.objects.create(character=999, ruleset="rocket", state="live", document="{", due=0)
    game.wait("1h")
    assert "Climber is back." in ann.read()


def test_reads_see_what_has_returned_even_when_the_ticker_is_late(game, contest, ann):
    contest("rrr")
    game.time += HOUR
    before = stored()
    assert ann.traits("lost") == []
    assert stored() == before
    game.tick()
    game.tick()
    assert ann.read().count("Climber is back.") == 1


def test_a_sheet_can_be_redone_until_its_first_real_conflict(contest, ann):
    ann.does(
        "chargen/quick hacker",
        "chargen/template burglar",
        "chargen/set physical = Climber, Quick, Tough",
        "chargen/done",
    )
    contest("aaa")
    assert "so it stands" in ann.cannot("chargen/quick hacker")


def test_an_unfinished_draft_is_kept_and_says_what_it_lacks(game):
    eve = game.player("Eve")
    assert "Social has 0 Traits" in eve.does("chargen/set phys = Brawler, Old Revolver (gear)")
    assert "needs exactly 17" in eve.cannot("chargen/done")
    assert "Old Revolver (gear)" in eve.does("chargen")


def test_staff_cancel_a_conflict_and_every_stake_returns(game, ann, bob, cy):
    open_conflict(ann, bob)
    ann.does("bid all")
    cy.does("lend Bob = Old Revolver")
    assert "Ann against Bob" in game.admin.does("conflict/list")
    game.admin.does(f"conflict/cancel {ann.conflict['id']} = Stuck.")
    assert "cancelled: Stuck." in cy.read()
    assert len(ann.traits("ready")) == len(cy.traits("ready")) == 17
    ann.does("challenge Bob/physical = Again.")


def test_attending_twice_applies_nothing_twice(game, contest, ann):
    contest("rrr")
    before = stored()
    with game.committing():
        playing.attend(ann.conflict["id"])
    assert stored() == before


def test_a_block_made_mid_conflict_turns_nobody_away(game, ann, bob, cy):
    open_conflict(ann, bob)
    ann.does("block Cy")
    cy.does("support Bob = Brawler")


def test_an_objection_is_settled_where_the_narration_was_made(ann, bob, cy):
    bob.does("narrate The vault is shut.")
    ann.does("east", "challenge Bob/physical = It is open.")
    bob.does("agree")
    assert ann.conflict["waiting"] == ["Ann", "Bob", "Cy"]


def test_stalling_cannot_make_a_ready_defender_bid(game, ann, bob):
    ann.does("attack Bob/physical", "bid all")
    bob.does("ready")
    game.wait("10m")
    assert [side["dice"] for side in ann.conflict["sides"]] == [4, 1]


def test_odds_are_sent_whenever_they_change(ann, bob):
    ann.does("attack Bob/physical", "bid all")
    assert bob.state["odds"]["win"] > 0.99


def test_sparring_can_be_dropped_and_gives_way_to_a_real_challenge(ann, bob):
    assert "Wiretap" in bob.does("sheet pike")
    bob.does("narrate It rains.", "attack Pike/social", "bid all", "concede", "attack Pike/social")
    ann.does("challenge Bob/social = It snows.")
    assert "practice gives way" in bob.read() and bob.conflict["kind"] == "narrative"


def test_orders_given_while_sparring_apply_to_that_bout_and_stay(game, ann):
    ann.does("attack Pike/stealth", "orders 2")
    game.wait("10m")
    assert ann.conflict["sides"][0]["dice"] == 3
    assert ann.sheet["orders"] == 2
