"""Details, hidden exits, tokens, locks with conditions, kept rooms, flags, zones, the clock and verbs with words."""

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def guest(game, bea):
    """A player in Bea's den."""
    return game.player("Ann", "city", "chargen/quick burglar", "den")


def test_a_detail_is_looked_at_or_examined_by_any_of_its_names(bea, guest):
    bea.does("detail/set here/Portrait;painting = Her eyes%rare cut out.")
    assert "You see: Portrait" in guest.does("look")
    for line in ("look portrait", "look at the painting", "examine portrait", "x paint"):
        assert "Her eyes\nare cut out." in guest.does(line)
    assert "Her eyes" in bea.does("examine portrait")
    guest.cannot("detail/set here/portrait = Mine.")
    bea.does("detail/remove here/port")
    guest.cannot("look portrait")


def test_a_hidden_exit_shows_nowhere_and_works_by_its_whole_name(bea, guest):
    bea.does("conceal north", 'trigger/add on command "tap wall" then reveal north')
    assert "north" not in guest.does("look") + guest.mistypes("nort") + guest.cannot("go nor")
    assert guest.state["room"]["exits"] == list(guest.state["Room.Info"]["exits"]) == ["out"]
    guest.cannot("look north")
    assert "Attic" in guest.does("north")
    assert "north (Attic)" in guest.does("south", "tap wall", "look")


def test_a_token_is_a_key_that_can_be_handed_on_and_a_trait_is_none(game, bea, guest):
    assert "Any player can name a Trait" in bea.does('lock north = has "Brass Key"')
    bea.does(
        'lock north = holds "Brass Key" or actor is Bea',
        'trigger/add on command "lift mat" then give actor "Brass Key" "It is stamped 13."',
        'trigger/add on command "feed slot" if holds "brass key" then take "Brass Key"',
    )
    guest.does("chargen/set physical = Brass Key, Climber, Quick")
    assert "locked" in guest.cannot("north")
    assert "You now hold: Brass Key" in guest.does("lift mat")
    assert guest.state["room"]["locked"] == []
    assert guest.does("lift mat", "inventory").count("Brass Key") == 1 and "13" in guest.does("look key")
    assert "Attic" in guest.does("north") and "Attic" in bea.does("north")
    guest.does("give key to Bea", "south")
    guest.cannot("north")
    bea.does("south", "give Ann = Brass Key")
    assert "drop Brass Key" in guest.cannot("drop key")
    assert "holds no tokens" in guest.does("feed slot", "i")
    bea.cannot("token/give Bea = Master Key")
    game.admin.does("token/give Ann = Brass Key")
    bea.does("block Ann")
    assert "block" in guest.cannot("give Bea = key")


def test_a_trigger_opens_a_keyed_exit_to_all_and_locks_it_to_the_key_again(bea, guest):
    bea.does(
        "lock north = role is builder",
        'trigger/add on command "push" then unlock north',
        'trigger/add on command "pull" then lock north',
    )
    guest.does("push", "north", "south", "pull")
    guest.cannot("north")
    bea.does("north", "south", "lock north")
    bea.cannot("north")
    for condition, problem in (
        ("chance 50", "try again"),
        ("holds", "too soon"),
        ("flag a and", "whole condition"),
    ):
        assert problem in bea.cannot(f"lock north = {condition}")


def test_a_room_that_is_handed_to_a_player_is_theirs_to_describe_and_close(game, bea, guest):
    guest.cannot("room/give here = Ann")
    game.admin.does("room/give Attic = Ann")
    guest.cannot("desc here = Mine.")
    guest.does("north", "desc here = Mine.", "detail/set here/bed = Unmade.", "room/close", "meetme Bea")
    guest.cannot("dig Annex = west")
    assert "locked" in bea.cannot("north") and "lock" in bea.cannot("meetme/join")
    guest.does("room/allow Bea")
    assert "Mine." in bea.does("north")
    guest.does("room/deny Bea")
    assert "The Lobby" in bea.read()
    guest.does("room/allow Bea")
    bea.does("city", "den", "north")
    bea.leave()
    guest.does("room/deny Bea")
    assert "The Lobby" in game.login("Bea").greeting


def test_flags_of_a_character_and_of_the_world_go_from_room_to_room(bea, guest):
    bea.does(
        'trigger/add on command "pray" then set actor blessed; add 2 to world prayers; set world for 1h',
        'trigger/add Attic = on enter if flag actor blessed then tell actor "Blessed, {counter world prayers}."',
    )
    assert "Blessed, 4." in guest.does("pray", "pray", "north")
    assert "Blessed" not in bea.does("north")
    assert "world prayers" in bea.does("trigger/list Den")
    assert "needs an actor" in bea.cannot("trigger/add on hour 3 then set actor blessed")


def test_one_trigger_gives_a_zone_its_weather(game, bea, guest):
    bea.does(
        "zone here = deck",
        "zone Attic = deck",
        'trigger/add on every 2h in zone then emit "Fog rolls in."; set zone fog for 1h',
        'trigger/add on enter in zone if flag zone fog then after 1m emit "{room} drips."',
        "out",
    )
    guest.does("north")
    game.wait("119m")
    assert "Fog" not in guest.read()
    game.wait("1m")
    assert "Fog rolls in." in guest.read() and "Fog" not in bea.read()
    guest.does("south", "north")
    game.wait("1m")
    assert "Attic drips." in guest.read()
    game.wait("9h")
    assert guest.read().count("Fog rolls in.") == 1
    assert "at least a minute" in bea.cannot("trigger/add Den = on every 5s then set x")
    assert "whole zone" in bea.cannot("trigger/add Den = on enter in zone then lock north")
    game.admin.does("zone The Meridian Bank = deck")
    assert "not yours" in bea.cannot("trigger/add Den = on challenge in zone then forbid")
    assert "not yours" in bea.cannot("zone Gantry Square = deck")


def test_triggers_know_the_day_and_the_date(game, bea, guest):
    bea.does(
        'trigger/add on command "ask" if day is monday and day is 1 then tell actor "First."',
        'trigger/add on command "ask" if day is tuesday and date is 13 april and month is april then emit "Then."',
    )
    assert guest.does("ask") == "[Room] First."
    game.admin.does("tune clock.calendar = 13 April 1926")
    assert guest.does("ask") == "[Room] Then."


def test_a_rooms_verb_takes_a_number_and_words(bea, guest):
    bea.does(
        'trigger/add on command "turn dial <number>" if number is 13 then set dial to number; emit "{counter dial}!"',
        'trigger/add on command "write <words> on slate" then emit "It reads: {words}"',
        'trigger/add on command "write <words> on slate" if words are "open sesame" then emit "Click."',
    )
    assert guest.does("turn dial 13") == "[Room] 13!" and "Nothing happens" in guest.does("Turn dial 12.")
    guest.mistypes("turn dial left")
    assert guest.does("write {actor}%r%% Hi on slate") == "[Room] It reads: {actor}%r%% Hi"
    assert "Click." in guest.does("write Open Sesame on slate")
    assert "word of its own" in bea.cannot('trigger/add on command "<words>" then set x')


def test_what_a_room_repeats_of_a_players_words_obeys_mutes_and_purges(game, bea, guest):
    bea.does('trigger/add on command "write <words> on slate" then emit "It reads: {words}"')
    guest.does("write Grobnak on slate")
    assert "Grobnak" in bea.does("recap")
    name = guest.session.puppet.key
    game.admin.does(f"mute {name} = 1h")
    guest.does("write Worse on slate")
    assert bea.read() == "[Room] It reads: ..."
    game.admin.does(f"purge/confirm {name} = Spam.")
    assert "Grobnak" not in bea.does("recap")
