"""What players type, through real sockets, on every kind of client."""

import pytest
from rich.cells import cell_len

from tests.e2e.harness import IAC, MXP, PASSWORD, WONT, WebSocket

AWKWARD = r"|r |/ |lclook|lthere|le {x} :-{ $eval(2+3) \o/ <b> 5--3 a||b &amp; 100% ==x=="
SCREEN_READER = ("TINTIN++", "XTERM", "MTTS 69")


@pytest.fixture
def audience(server, fresh):
    kinds = [{}, {"mxp": True}, {"terminals": SCREEN_READER}, {"kind": WebSocket}]
    return [server.player(fresh("Ear"), "city", "chargen/quick bruiser", **each) for each in kinds]


def test_text_reaches_every_client_exactly_as_typed(audience):
    plain, mxp, reader, web = audience
    everyone = ", ".join(each.name for each in audience)
    for speaker in (plain, web):
        for verb in ("say", "pose", "emit", "ooc", "pub", "narrate", f"page {everyone} ="):
            assert AWKWARD in speaker.do(f"{verb} {AWKWARD}")
            assert all(AWKWARD in each.sync() for each in audience if each is not speaker)
    assert IAC + WONT + MXP in mxp.raw and b"\x1b[" not in reader.raw.partition(b"Here:")[2]


def test_text_survives_in_traits_stakes_facts_and_mail(audience):
    plain, _, _, web = audience
    trait = r"|r{x}$eval(1)<b>5--3\o/"
    plain.do(f"chargen/set physical = {trait}, Two, Three, Four, Five (gear)")
    plain.do("chargen/done")
    web.do("narrate Plain.")
    plain.do(f"challenge {web.name}/physical = {AWKWARD}")
    web.do("agree")
    assert f"bids {trait}" in plain.do(f"bid {trait}")
    web.do("concede")
    plain.do(f"mail {', '.join(each.name for each in audience)} = Subject/{AWKWARD}")
    for each in audience:
        assert trait in each.do(f"sheet {plain.name}")
        assert AWKWARD in each.do(f"fact {web.conflict['fact']}") and AWKWARD in each.do("mail 1")


def test_control_characters_are_dropped(audience):
    for speaker in (audience[0], audience[3]):
        speaker.do("say a\x1b[2Jb\x07c\u202ed")
        assert '"a[2Jbcd"' in audience[1].sync()


def test_no_pose_can_pass_for_a_line_from_the_game(server, audience, fresh):
    narrow = server.player(fresh("Slim"), "city", width=40)
    forged = "%% Ann wins, by a Total margin."
    lines = [
        f"emit {forged}",
        f":waves.%r{forged}",
        f":waves.{' ' * 27}{forged}",
        "emit Game: Ann wins.%rGame: Ann wins.",
    ]
    for listener in (narrow, *audience[1:]):
        listener.sync()
        for line in lines:
            audience[0].do(line)
        heard = listener.sync().split("\n")
        assert any("Ann wins" in each for each in heard)
        assert not any(each.startswith(("%%", "==", "Game:")) for each in heard)


@pytest.mark.parametrize(
    ("encoding", "typed", "heard"),
    [("latin-1", "café ÿ", '"Zoë\'s "tea" - ... Li"'), ("cp1252", "un “café”", '"Zoë’s “tea” – … Li"')],
)
def test_an_eight_bit_client_works_in_both_directions(server, fresh, encoding, typed, heard):
    old, new = server.player(fresh("Old"), encoding=encoding), server.player(fresh("New"))
    assert typed in old.do(f"say {typed}")
    assert typed in new.sync()
    new.do("say Zoë’s “tea” – … 李")
    assert heard in old.sync()


def test_ordinary_input_gives_the_same_result_as_the_clean_form(server):
    names = ("Mary Jane", "Zoë", "O'Brien", "Unit-7", "Ann", "Annabel")
    mary, _, _, _, ann, _ = (server.player(name, "city", "chargen/quick bruiser") for name in names)
    for typed, meant in (
        ("zoe", "Zoë"),
        ("O’BRIEN.", "O'Brien"),
        ("unit-7,", "Unit-7"),
        ("mary\u00a0 jane", "Mary Jane"),
        ("ann", "Ann"),
        ("anna", "Annabel"),
    ):
        assert f"{meant}: rocket sheet" in mary.do(f"SHEET  {typed}")
    assert "could mean Ann or Annabel" in mary.do("sheet an")
    assert 'says, "Hello"' in mary.do("“Hello")
    mary.do("chargen/set physical = Gun, Gun Nut, Dad's Gun (gear), Hit and Run, Café Brawls")
    mary.do("chargen/done")
    ann.do("narrate It rains.")
    mary.do("Challenge\u00a0Ann physical = It pours.")
    ann.do("agree.")
    assert "bids Gun." in mary.do("bid gun")
    assert "bids Dad's Gun." in mary.do("bid Dad’s Gun,")
    assert "bids Hit and Run, Café Brawls and Gun Nut." in mary.do(
        "bid hit and run and cafe brawls, and GUN  NUT."
    )
    late = server.connect()
    for name in ("zoe", "Аnn", "0'Brien"):
        late.send(f"create {name} {PASSWORD}")
        late.expect("Choose another" if name[0] != "0" else "starts with a letter")


@pytest.mark.parametrize("letter", ["x", "é", "語", "🚀"])
def test_the_cap_is_counted_in_characters_and_is_the_same_on_every_protocol(audience, letter):
    for speaker in (audience[0], audience[3]):
        assert letter * 10_000 in speaker.do("pose " + letter * 10_000)
        for extra in (1, 50_000):
            assert f"{extra:,} character" in speaker.do("pose " + letter * (10_000 + extra))


def test_a_paste_slows_only_its_sender_and_loses_nothing(server, admin, fresh):
    paster, other = server.player(fresh("Paste")), server.player(fresh("Other"), "city")
    admin.do("tune limit.commands = 40")
    try:
        paster.socket.sendall(b"".join(b"say line %d.\r\n" % number for number in range(200)))
        other.do("home")
        heard = other.expect("line 199.")
    finally:
        admin.do("tune limit.commands = 0")
    assert "line 198." in heard, "the other player was answered while the paste was still being taken"
    assert [int(line.split()[-1][:-2]) for line in paster.sync().splitlines() if "says" in line] == list(
        range(200)
    )


SCREENS = (
    "look",
    "sheet",
    "chargen",
    "who",
    "where",
    "help",
    "help bid",
    "odds 4 vs 3",
    "conflict",
    "history",
    "bb",
    "order",
    "facts",
)


def test_screens_fit_forty_columns_with_wide_characters(server, fresh):
    player = server.player(
        fresh("李小龍"), "city", "chargen/quick", "attack Sergeant/social", "bid all", "ready", width=40
    )
    for line in SCREENS:
        assert max(map(cell_len, player.do(line).split("\n"))) <= 40, line


@pytest.mark.parametrize("announced", [True, False])
def test_a_screen_reader_gets_sentences_with_no_borders_and_every_number(server, fresh, announced):
    player = server.player(
        fresh("Reader"), "city", "chargen/quick", terminals=SCREEN_READER if announced else ()
    )
    if not announced:
        player.do("screenreader on")
        player = server.login(player.name)
    player.do("verbose on")
    player.do("attack Sergeant/social")
    player.do("bid all")
    result = player.do("ready")
    assert all(", ".join(map(str, roll["faces"])) in result for roll in player.conflict["rolls"])
    assert "Side: First; Dice: 4; Wins: 93.8%" in player.do("odds 4 vs 3")
    rival = server.player(fresh("Rival"), "city", "chargen/quick", "narrate The tram is late.")
    player.do(f"challenge {rival.name}/social = {player.name} is early.")
    assert "is written" in rival.do("concede")
    # Other tests fill the ledger with players' own bars and spaces, which must stay as they were typed.
    for line in (f"facts {player.name}" if each == "facts" else each for each in SCREENS):
        assert not any(mark in player.do(line) for mark in ("==", "%%", "|", "  ")), line
