import pytest

from game.triggers import vocabulary
from world.core import transactions
from world.models import ConflictRow, Delay, Trigger
from world.stage import rooms
from world.worldfiles import exporting


def add(builder, *sources):
    builder.does(*(f"trigger/add here = {each}" for each in sources))


def where(player):
    return rooms.room_of(player.id).name


def test_entering_leaving_and_saying(bea, ann):
    add(
        bea,
        'on enter then tell actor "Hello, {actor}."',
        'on leave then emit "Bye from {room}."',
        'on say "open up" then add 2 to asks; emit "{counter asks}"',
    )
    assert "[Room] Hello, Ann." in ann.does("den") and "Hello" not in bea.read()
    assert "[Room] 2" in ann.does("say Please OPEN  up!") and "[Room]" not in ann.does("say Reopen up.")
    ann.does("out")
    assert "Bye from Den." in bea.read()


def test_a_local_verb_toggles_a_flag_and_an_exit(bea, ann):
    bea.does("lock north")
    add(
        bea,
        'on command "open hatch" if not flag open then set open; unlock north',
        'on command "open hatch" if flag open then clear open; lock n',
    )
    assert "locked" in ann("den", "north")
    ann.does("Open Hatch.", "north", "south", "open hatch")
    ann.cannot("north")
    ann.does("out")
    ann.mistypes("pull lever")


def test_builders_and_staff_can_use_a_rooms_verb_that_starts_like_one_of_theirs(game, bea):
    add(
        bea,
        *(f'on command "{each}" then emit "Click."' for each in ("open hatch", "tune radio", "lock north")),
    )
    assert "Click." in bea.does("Open hatch.")
    assert "Click." in game.admin.does("teleport Den", "tune radio")
    assert "needs an =" in bea.cannot("open window =")
    assert "Click." not in bea.does("lock north") and "locked" in bea.cannot("north")


def test_flags_expire_and_delays_run_on_the_game_clock(game, bea):
    add(bea, 'on command "wind" then set ticking for 2h; after 1h emit "Ding, {actor}."')
    bea.does("wind")
    transactions.clear_caches()
    game.admin.does("clock/advance 1h")
    assert bea.read().count("Ding, Bea.") == 1 and "ticking" in bea.does("trigger/list").partition("Flag")[2]
    game.admin.does("clock/advance 1h")
    assert "Ding" not in bea.read() and "Flag" not in bea.does("trigger/list")


def test_hours_that_were_skipped_fire_once_each_in_order(game, bea):
    add(bea, "on hour 22 then lock north", "on hour 6 then unlock north; add 1 to dawns")
    game.admin.does("clock/advance 14h")
    bea.cannot("north")
    game.admin.does("clock/advance 100d8h")
    assert "dawns  1 " in bea.does("trigger/list")
    bea.does("north")


def test_a_bonus_is_capped_shown_before_bidding_and_follows_the_attribute(game, bea, ann):
    add(bea, 'on challenge if attribute is stealth then bonus resisting 9 "Floodlights"')
    ann.does("den", "narrate I hide.")
    assert "Floodlights" not in bea.does("challenge Ann/social = No.")
    assert [side["dice"] for side in bea.conflict["sides"]] == [1, 1]
    ann.does("counter stealth")
    assert "The room gives Ann 3 dice, in Stealth: Floodlights" in bea.does("agree")
    assert "Ann: 4 dice (Floodlights 3)" in bea.does("conflict")


def test_a_forbidden_conflict_never_opens_and_sets_nothing_off(bea, ann):
    add(
        bea,
        'on challenge if kind is combat and target has "climber" then forbid "No fighting, {actor}."',
        'on challenge then emit "Ooh."',
    )
    ann.does("den")
    screen = bea.cannot("attack Ann/social")
    assert "No fighting, Bea." in screen and "Ooh" not in screen and "no conflict" in bea.cannot("conflict")
    assert "Ooh." in bea.does("heist Ann = lockpicks")


def test_facts_set_triggers_off_and_can_be_asked_about(game, bea):
    add(
        bea,
        'on fact made if text has "gold" then emit "Noted."',
        'on command "ask" if fact "gold" and sheet stealth at least 5 and not chance 0 then emit "Yes."',
    )
    assert bea.does("ask", "narrate There is gold here.", "ask") == "%% Nothing happens."
    game.wait("30m")
    assert "Noted." in bea.read() and "Yes." in bea.does("ask")


def test_a_hazard_starts_a_roll_with_its_own_wailey(game):
    rob = game.player("Rob", "chalk", "chargen/quick", "pasture", "lift ram")
    assert [side["dice"] for side in rob.conflict["sides"]] == [3, 5]
    wul = game.player("Wul", "chalk", "chargen/quick", "pasture", "stones", "try Peek.")
    assert wul.conflict["sides"][1]["dice"] == 7


@pytest.mark.parametrize("delay", ["", "after 1s "])
def test_two_rooms_that_push_people_at_each_other_are_stopped_and_the_author_told(game, bea, ann, delay):
    bea.does(f"trigger/add Attic = on enter then {delay}move actor south")
    add(bea, f"on enter then {delay}move actor north")
    ann.does("den")
    for _ in range(12):
        game.wait("1s")
    assert bea.read().count("is switched off") == 1
    assert (Delay.objects.count(), where(ann) in ("Den", "Attic")) == (0, True)
    assert "runaway" in game.admin.does("audit trigger")


def test_a_runaway_leaves_the_rooms_harmless_triggers_on(bea, ann):
    bea.does("trigger/add Attic = on enter then move actor south")
    add(bea, 'on enter then tell actor "Hello."', "on enter then move actor north")
    ann.does("den")
    assert [each.source for each in Trigger.objects.filter(is_on=False)] == ["on enter then move actor north"]


def test_hazards_that_set_each_other_off_stop_after_three(game, bea):
    bea.does("ruleset here = feegle", "lock out", "lock north")  # or he might be made to flee
    add(bea, 'on enter then hazard 12 "A dog."', 'on resolve then hazard 12 "Another."')
    rob = game.player("Rob", "chalk", "chargen/quick", "home", "city", "den")
    for _ in range(12):
        rob("think Still here.")
        game.wait("10m")
    assert (ConflictRow.objects.count(), rob.conflict["phase"]) == (3, "closed")
    assert "is switched off" in bea.read()


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        ('on enter then emit "{target} waves."', "has no target"),
        ('on hour 3 then after 1h emit "{actor} waves."', "has no actor"),
        ('on enter then hazard 5 "A dog."', "has no hazards"),
        ("on challenge if not attribute is charm then forbid", "has no attribute 'charm'"),
        ('on challenge then bonus acting 9 "Luck"', "at most 3"),
        ("on leave then move actor north", "has gone by the time"),
    ],
)
def test_a_trigger_that_cannot_do_what_it_says_is_saved_with_a_warning(bea, source, warning):
    assert warning in bea.does(f"trigger/add here = {source}") and warning in bea.does("trigger/list")


def test_the_starter_worlds_triggers_need_no_warning(game):
    assert not any("Warning" in game.admin.does(f"trigger/list #{each.id}") for each in rooms.all_rooms())


@pytest.mark.parametrize("change", ["name north = stairs", "destroy north", "destroy/force Attic"])
def test_a_trigger_whose_exit_has_gone_is_pointed_out(bea, change):
    add(bea, "on enter then set x", "on hour 22 then lock north")
    assert "/2. There is no exit 'north' here." in bea.does(change)
    assert "Warning: There is no exit 'north' here." in bea.does("trigger/list")
    assert exporting.astray() == ["Den"]


def test_a_dry_run_refuses_a_misspelt_supposition(bea):
    add(bea, "on resolve if kind is heist then set x")
    assert "must be narrative, heist" in bea.cannot("trigger/test 1 = kind heyst")


def test_only_its_owner_destroys_or_shares_a_room(game, bea, bob):
    game.admin.does("role Bob = builder")
    assert "Only the owner" in bea.cannot("destroy/force Gantry Square")
    assert "Only the owner" in bea.cannot("share Gantry Square = Bob")
    bea.does("share Attic = Bob")
    assert "Only the owner" in bob.cannot("destroy/force Attic")
    bea.does("destroy/force Attic")


def test_an_exit_named_like_a_verb_is_pointed_out(bea):
    assert "go l" in bea.does("dig Loft = ladder;l, down") and "go down" not in bea.does(
        "name l = ladder;lad"
    )


def test_an_exit_has_a_description_that_only_its_rooms_builders_write(game, bea, ann):
    bea.does("desc n = A ladder.%rIt |r wobbles.")
    assert "A ladder.\nIt |r wobbles." in ann.does("den", "look north")
    game.admin.does("role Ann = builder")
    assert "not yours" in ann.cannot("desc north = Mine.")


def test_pending_delays_are_bounded(bea):
    add(bea, f'on command "wind" then {"after 1h set x; " * 10}')
    bea.does(*["wind"] * 6)
    assert Delay.objects.count() == 50


def test_a_dry_run_says_which_condition_held_and_does_nothing(bea):
    add(bea, 'on resolve if kind is heist and not flag alarm and has "Wings" then set alarm')
    bea.does("trigger/test 1 = kind heist")
    assert [tuple(row) for row in bea.last[2].rows] == [
        ("kind is heist", "held"),
        ("flag alarm", "did not hold"),
        ('has "Wings"', "did not hold"),
    ]
    assert "It would fire" in bea.does("trigger/test here = on enter then set alarm")
    assert "Flag" not in bea.does("trigger/list")


def test_a_trace_shows_firings_live_but_not_what_was_said(bea, ann):
    add(bea, 'on say "key" then lock north')
    bea.does("trigger/trace", "destroy north", "out")
    ann.does("den", "say The key is under the mat.")
    trace = bea.read()
    assert "by Ann: fires" in trace and "no longer here" in trace and "mat" not in trace


def test_each_trigger_keeps_its_author_and_history(game, bea):
    add(bea, "on enter then set first")
    game.admin.does("trigger/edit Den/1 = on enter then set second")
    history = bea.does("trigger/remove here = 1", "trigger/history 1")
    assert all(part in history for part in ("Bea", "admin", "set first", "set second", "removed"))


def test_a_developer_adds_an_effect_with_one_function(bea, monkeypatch):
    monkeypatch.setitem(vocabulary.VOCABULARY, "effect", list(vocabulary.VOCABULARY["effect"]))

    @vocabulary.effect("shout {text}")
    def shout(now, text):
        now.emit(text.upper())

    add(bea, 'on command "clap" then shout "bravo"')
    assert "BRAVO" in bea.does("clap")


@pytest.mark.parametrize(
    "line",
    [
        "desc The Vault = Mine.",
        "trigger/add The Vault = on enter then set x",
        "trigger/list The Vault",
        "open hole = The Vault",
        "link north = The Vault",
        "teleport The Vault",
        "destroy/force The Vault",
        "ruleset The Vault = none",
        "name The Vault = Mine",
        "examine The Vault",
        "examine Ann",
        "teleport Ann = here",
        "share The Vault = Bea",
        "tune",
        "audit",
        "role Bea = staff",
        "sheet/set Ann/physical = Weak",
        "conflict/list",
        "dig X = a, b, c",
        "destroy here",
        "desc here =",
        'trigger/add on command "look" then set x',
    ],
)
def test_a_builder_reaches_only_their_own_rooms(bea, ann, line):
    bea.cannot(line)


def test_a_room_can_be_shared_and_taken_back(game, bea, ann):
    assert "not a builder" in bea.cannot("share here = Ann")
    game.admin.does("role Ann = builder")
    bea.does("share here = Ann")
    ann.does(
        "desc Den = Cosy.", "teleport Den", "partner/add Old Tom = bruiser", "partner/claim tom = I am king."
    )
    assert "Old Tom, who claims: I am king." in bea.does("look")
    ann.cannot("unshare here = Bea")
    bea.does("unshare here = Ann")
    ann.cannot("desc here = Mine.")


def test_destroying_or_renaming_mid_conflict_leaves_nothing_stuck(game, bea, ann, bob):
    for each in (ann, bob):
        each.does("den")
    ann.does("attack Bob/physical", "bid all")
    bob.leave()
    game.admin.does("rename Ann = Anya")
    bea.does("name here = Lair", "destroy/force here")
    assert where(ann) == where(game.login("Bob")) == "The Lobby"
    game.wait("10m")
    assert "Ann attacks Bob" in ann.does("conflict") and "in Den" in ann.does("conflict")
    assert ann.conflict["phase"] == "closed"


def test_deleting_a_character_mid_conflict_returns_every_stake(game, ann, bob):
    ann.does("attack Bob/physical", "bid all")
    doomed = rooms.lookup(bob.id)
    bob.does("bid all", "alts/new Robert", "switch Robert")
    assert "must end first" in bob.cannot("alts/delete Bob = Bob")
    with game.committing():
        doomed.delete()
    assert "Bob has left the game" in ann.read() and len(ann.traits("ready")) == 17
