"""What MUSH players' fingers type, through a real socket."""

from tests.e2e.harness import PASSWORD


def test_speech_comes_out_as_it_was_meant(server, fresh):
    ann = server.player(name := fresh("Ann"), "city")
    for typed, shown in (
        ('say "Hello."', f'{name} says, "Hello."'),
        ('say "Fish" is a word.', f'{name} says, ""Fish" is a word."'),
        ("'Tis late.", f'{name} says, "\'Tis late."'),
        ("'Hello.'", f'{name} says, "Hello."'),
        ("Say hello to her for me.", f'{name} says, "hello to her for me."'),
        ("say /me is no switch", f'{name} says, "/me is no switch"'),
        ("; waves", f"{name} waves"),
        (";'s hat drips.", f"{name}'s hat drips."),
        ("ooc : waves", f"[OOC] {name} waves"),
        ("@emit/room Rain", f"[by {name}] Rain"),
        ("th a%bb %%b https://example.org/%B0%bc", "a b %b https://example.org/%B0%bc"),
    ):
        assert ann.do(typed).strip() == shown
    assert "Pose order" in ann.do("pose/order")
    assert "no switch '/loud'" in ann.do("say/loud Hey")
    first, second = (ann.do(line) for line in ("say %chHi", "say [ansi(r,x)]"))
    assert "%chHi" in first and "as you typed" in first and second.strip() == f'{name} says, "[ansi(r,x)]"'


def test_a_pose_that_has_lost_its_colon_does_nothing(server, fresh):
    ann = server.player(fresh("Ann"), "city", "chargen/quick", "attack Sergeant/social")
    for line in (
        "Concede nothing, he thinks.",
        "Quit it, she says.",
        "Report the theft, she thinks.",
        "Rain falls hard.",
    ):
        assert "start with :" in ann.do(line)
    assert "takes no words" in ann.do("concede now")
    assert ann.conflict["phase"] == "bidding" and "theft" not in ann.do("request")
    ann.do("Concede.")
    assert ann.conflict["phase"] == "closed"


def test_the_door_takes_quotes_and_asks_when_in_doubt(server, fresh):
    sam, tess = fresh("Sam"), fresh("Tess")
    door = server.connect()
    for line, answer in (
        (f"create {tess} Correct Horse Battery9x", "Where does the name end?"),
        (f"create {tess} Correct Horse9", "Where does the name end?"),
        (f"cd {sam} {PASSWORD}", "no dark or hidden login"),
        (f'create {sam} "red fox jumps"', "Here:"),
    ):
        door.send(line)
        door.expect(answer)
    for line in (f'connect "{sam}" "red fox jumps"', f"connect {sam} red fox jumps"):
        (door := server.connect()).send(line)
        door.expect("Here:")
    assert "is changed" in door.do('password red fox jumps = "stored with quotes"')  # as 0.1.0 stored them
    (door := server.connect()).send(f"connect {sam} stored with quotes")
    door.expect("Here:")


def test_me_and_here_start_no_name_and_a_build_script_runs(server, admin, fresh):
    hall = fresh("Hall")
    admin.do(f"dig {hall}")
    admin.do(f"dig/teleport Meadow of {hall}")
    for line in ("@name me=Boss", "destroy/force me", "go me", "examine me"):
        assert "Give the name" in admin.do(line)
    admin.do("desc me = Tall.")
    assert "Tall." in admin.do("desc me") and "Tall." in admin.do("look me")
    admin.do("desc here=%r%bA hall.%r%rTwo.")
    assert "\n\n A hall.\n\nTwo.\n" in admin.do("look")
    assert f"leads to {hall}" in admin.do(f"@open Gate;g;={hall}")
    assert "'Out' leads back" in admin.do(f"@open Door;d={hall},Out;o;")
    assert "leads nowhere yet" in admin.do("@open Arch;a")
    assert f"now leads to {hall}" in admin.do(f"@link a={hall}")
    admin.do("home")


def test_calling_in_sick_at_full_soul_is_refused(server, fresh):
    assert "all your soul" in server.player(fresh("Eve"), "office", "chargen/quick employee").do("sick")


def test_a_page_goes_only_to_those_who_were_meant(server, admin, fresh):
    ann, bob, mary = (server.player(fresh(name)) for name in ("Ann", "Bob", "Mary"))
    admin.do(f"rename {mary.name} = Mary {(surname := fresh('Jane'))}")
    assert ann.do(f"page {bob.name}=: waves").strip().endswith(f"[Page to {bob.name}] {ann.name} waves")
    assert f"To page Mary {surname}" in ann.do(f"page Mary {surname} the key is here")
    admin.do(f"rename {bob.name} = {(renamed := fresh('Rob'))}")
    assert f"[Page to {renamed}]" in ann.do("page again")
    ann.do(f'page "Mary {surname}" {renamed}=Both of you.')
    mary.expect("Both of you.")
    assert "Both of you." in (recalled := bob.do("page/last")) and "key" not in recalled


def test_a_channels_switch_is_never_said_aloud(server, fresh):
    ann = server.player(fresh("Ann"))
    assert "Listening to Public" in ann.do("pub who") and "no longer hear" in ann.do("pub off")
    assert "You are on Public" in ann.do("pub on") and "no switch" in ann.do("pub/loud Hey")
    assert f"{ann.name} says" not in ann.do("pub")


def test_letters_keep_their_slashes_and_their_numbers(server, fresh):
    ann, bob, bex = (server.player(fresh(name)) for name in ("Ann", "Bob", "Bex"))
    ann.do(f"mail {bex.name} = The bank and/or the docks?")
    assert bob.do(rf"mail {bex.name} = In\/Out/Which?").strip().endswith("subject: In/Out")
    assert "The bank and/or the docks?" in bex.do("mail 1")
    bex.do("mail/delete 1")
    assert "no letter 1" in bex.do("mail/reply 1 = The docks.")
    assert f"sent to {bob.name}" in bex.do("mail/reply 2 = Out.")


def test_an_offer_under_a_cap_of_one_is_put_in_plain_words(server, admin, fresh):
    meg = server.player(fresh("Meg"), "office", "chargen/quick manager")
    eve = server.player(fresh("Eve"), "office", "chargen/quick employee")
    for each in (meg, eve):
        admin.do(f"sheet/set {each.name}/productivity = 1")  # a manager's two dice, against one
    meg.do(f"challenge {eve.name}/productivity = The report is late.")
    eve.do("concede")
    assert "Offer to take no soul" in meg.do("conflict")
    meg.do("inflict 0")
