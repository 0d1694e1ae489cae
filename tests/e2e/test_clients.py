"""What MU* clients and terminals do, through real sockets."""

import contextlib
import socket
import time

import pytest
from twisted.conch.telnet import AYT, DM, ECHO, IP, SGA
from websockets import ConnectionClosed

from tests.e2e.harness import (
    CHARSET,
    DO,
    DONT,
    GMCP,
    IAC,
    MCCP,
    MSSP,
    PASSWORD,
    TTYPE,
    WILL,
    WONT,
    Telnet,
    WebSocket,
)

EOF, SUSP, MSDP = (bytes([each]) for each in (236, 237, 69))
TINTIN = ("TINTIN++", "XTERM", "MTTS 13")


def sent(client, data):
    """Send bytes as they are, and return the answer."""
    client.socket.sendall(data)
    return client.sync()


def test_a_terminals_keys_never_deafen_it_and_edit_the_line(server, fresh):
    player = server.player(fresh("Keys"))
    for key in (EOF, SUSP, IP):
        assert sent(player, IAC + key + b"think heard\r\n") == "heard\n"
    assert sent(player, b"say oops" + IAC + IP + b"think " + "caté\x7f\bfé\r\n".encode()) == "café\n"
    assert "The game is here" in sent(player, IAC + AYT)
    player.socket.sendall(IAC)
    player.socket.sendall(DM, socket.MSG_OOB)
    assert sent(player, b"think after a synch\r\n") == "after a synch\n"
    player.socket.sendall(b"think bare\r")
    player.expect("bare\n")
    assert sent(player, b"\nthink next\r\0") == "next\n"


def test_putty_is_left_to_echo_and_edit_for_itself(server):
    client = server.connect()
    client.socket.sendall(IAC + DO + ECHO + IAC + DO + SGA)
    client.until(lambda: IAC + WONT + ECHO + IAC + WONT + SGA in client.raw)
    assert IAC + WILL + ECHO not in client.raw


@pytest.mark.parametrize(
    ("options", "heard"),
    [
        ({"charset": b"ASCII"}, "Zoe Li"),
        ({"charset": b"ISO-8859-1", "encoding": "latin-1"}, "Zoë Li"),
        ({"charset": b"KOI8-R"}, "Zoë 李"),
        ({"terminals": ("TINYFUGUE", "ANSI-ATTR", "ANSI")}, "Zoe Li"),
        ({"terminals": ("TINYFUGUE", "ANSI-ATTR", "ANSI"), "charset": b"UTF-8"}, "Zoë 李"),
        ({"terminals": ("MUDLET", "ANSI", "MTTS 9")}, "Zoe Li"),
        ({"terminals": ("MUDLET", "ANSI", "MTTS 9"), "charset": b"UTF-8"}, "Zoë 李"),
    ],
)
def test_a_client_is_written_to_in_the_charset_that_it_accepts_or_announces(server, admin, options, heard):
    client = server.login("admin", **options)
    admin.do("say Zoë 李")
    assert heard in client.sync()


def test_a_client_may_ask_for_a_charset_itself(server, admin):
    admin.socket.sendall(IAC + WILL + CHARSET)
    for asked, answer in ((b"\1 KOI8-R", b"\3"), (b"\1 KOI8-R us-ascii", b"\2US-ASCII")):
        admin.subnegotiate(CHARSET, asked)
        admin.sync()
        assert admin.subnegotiated[CHARSET] == answer
    assert IAC + DO + CHARSET in admin.raw and "Zoe." in admin.do("encoding auto")


def test_on_a_slow_link_the_welcome_suits_a_screen_reader_and_the_client_is_still_learnt(server, fresh):
    with contextlib.closing(Telnet(server.port, terminals=("TINTIN++", "XTERM", "MTTS 69"))) as slow:
        welcome = b""
        while b"screenreader on" not in welcome:
            welcome += slow.socket.recv(1 << 16)
        assert b"==" not in welcome
        slow.socket.sendall(IAC + WILL + TTYPE)
        slow.until(lambda: not slow.terminals)
        slow.send(f"create {fresh('Slow')} {PASSWORD}")
        assert "==" not in slow.expect("#config verbatim on")


def test_only_tintin_is_warned_of_semicolons(server):
    assert b"semicolon" in server.login("admin", terminals=TINTIN).raw
    assert b"semicolon" not in server.login("admin", terminals=("MUDLET", *TINTIN[1:])).raw


def test_compression_goes_on_off_and_on_again(server):
    client = server.login("admin", accepts=(GMCP, MCCP))
    assert client.do("think squeezed") == "squeezed\n" and b"squeezed" not in client.raw
    assert sent(client, IAC + DONT + MCCP + b"think in the clear\r\n") == "in the clear\n"
    assert b"in the clear" in client.raw and not client.inflater
    assert sent(client, IAC + DO + MCCP + b"think squeezed\r\n") == "squeezed\n"
    assert b"squeezed" not in client.raw and client.inflater


def test_gmcp_answers_stops_and_starts_again(server, fresh):
    player = server.player(fresh("Gem"))
    player.subnegotiate(GMCP, b"Core.Ping")
    player.until(lambda: "Core.Ping" in player.state)
    player.state.clear()
    player.subnegotiate(GMCP, b'Core.Supports.Add ["Room 1"]')
    player.until(lambda: "Room.Info" in player.state)
    sent(player, IAC + DONT + GMCP)
    player.state.clear()
    player.do("city")
    assert IAC + WONT + GMCP in player.raw and not player.state
    sent(player, IAC + DO + GMCP)
    assert player.state["Room"]["you"] == player.name
    player.send("quit")
    assert isinstance(player.until(lambda: player.state.get("Core.Goodbye")), str)


def test_mappers_and_chat_panes_get_the_messages_that_they_know(server, fresh):
    ann, bob = server.player(fresh("Map")), server.player(fresh("Chat"))
    start = ann.state["Room.Info"]
    ann.do("city")
    there = ann.state["Room.Info"]
    assert there["num"] in start["exits"].values() and start["num"] in there["exits"].values()
    assert (there["name"], there["environment"]) == (ann.state["Room"]["name"], "rocket")
    for line, channel in (("pub Evening.", "Public"), (f"page {bob.name} = Evening.", "page")):
        ann.do(line)
        shown, pane = bob.sync(), bob.state["Comm.Channel.Text"]
        assert (pane["channel"], pane["talker"]) == (channel, ann.name)
        assert "Evening." in pane["text"] and pane["text"] in shown


def test_a_crawler_is_told_what_staff_have_tuned(server, admin):
    def crawl():
        crawler = server.connect(accepts=(MSSP,))
        pairs = crawler.until(lambda: crawler.subnegotiated.get(MSSP)).decode().split("\1")[1:]
        assert IAC + WILL + MSDP not in crawler.raw
        return dict(each.split("\2") for each in pairs)

    before = crawl()
    assert (before["GENRE"], before["SSL"], before["MSDP"]) == ("None", "0", "0")
    assert before["PORT"] == str(server.port) and 0 <= time.time() - int(before["UPTIME"]) < 86_400
    server.login("admin")
    try:
        admin.do("tune game.name = Café Noir")
        admin.do("tune listing.genre = science fiction")
        after = crawl()
    finally:
        admin.do(f"tune game.name = {before['NAME']}")
        admin.do("tune listing.genre = None")
    assert (after["NAME"], after["GENRE"], after["PLAYERS"]) == ("Café Noir", "Science Fiction", "1")


def test_a_readers_preferences_are_theirs_alone_and_are_remembered(server, fresh):
    reader = server.player(fresh("Fussy"), "spacing on", "colour/speech cyan", "colour/name red")
    again, writer = server.login(reader.name), server.player(fresh("Plain"))
    reader.sync(), again.sync()
    assert not writer.do(f':nods to {reader.name}. "Evening."').startswith("\n")
    painted = f'nods to \x1b[1;31m{reader.name}\x1b[0m. \x1b[1;36m"Evening."\x1b[0m'.encode()
    for each in (reader, again):
        assert each.sync().startswith(f"\n{writer.name} nods") and painted in each.raw
    assert f'nods to {reader.name}. "Evening."'.encode() in writer.raw
    for line in ("spacing off", "colour/speech off", "colour/name off"):
        reader.do(line)
    writer.do(f':waves to {reader.name}. "Night."')
    assert reader.sync().startswith(writer.name) and f'to {reader.name}. "Night."'.encode() in reader.raw


def test_keep_alives_are_silent_and_leave_idle_time_running(server, admin, fresh):
    idlers = [server.player(fresh("Idle"), **each) for each in ({}, {"kind": WebSocket})]

    def idle_times():
        rows = [line.split() for line in admin.do("who").splitlines()]
        return [row[1] for row in rows if row and row[0] in [each.name for each in idlers]]

    for each in idlers:
        each.sync()
    while "0s" in idle_times():
        time.sleep(0.1)  # nothing announces that a second has passed
    for each in idlers:
        for line in ("@@", "@@ note", "IDLE", "IDLE x"):
            each.send(line)
    admin.sync()
    assert [each != "0s" for each in idle_times()] == [True, True]
    assert [each.sync() for each in idlers] == ["", ""]


def test_a_websocket_that_never_reads_is_dropped(server, fresh):
    watcher, deaf = server.player(fresh("Watch")), server.player(fresh("Deaf"), kind=WebSocket, max_queue=1)
    with contextlib.suppress(ConnectionClosed):
        for _ in range(400):
            deaf.send("think " + "<" * 9000)
    watcher.expect(f"{deaf.name} has disconnected")
    with pytest.raises(ConnectionClosed):
        deaf.expect("the end")


def test_logging_in_before_the_welcome_as_tinyfugue_does_shows_no_error(server, fresh):
    name = server.player(fresh("Auto")).name
    for _ in range(4):
        with contextlib.closing(Telnet(server.port)) as client:
            client.send(f"connect {name} {PASSWORD}")
            seen = client.expect("Here:") + client.sync()
            assert "unloggedin" not in seen and "no command" not in seen.lower()
