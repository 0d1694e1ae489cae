def test_an_office_conflict_with_a_supporter_and_a_bargain(server, admin, fresh):
    meg = server.player(fresh("Meg"), "office", "chargen/quick manager")
    eve, joe = (server.player(fresh(name), "office", "chargen/quick employee") for name in ("Eve", "Joe"))
    admin.do(f"sheet/set {meg.name}/productivity = 7")  # fourteen dice always beat two
    meg.do(f"challenge {eve.name}/productivity = The report is late.")
    joe.do(f"lend {eve.name}")
    eve.do("ready")
    assert "up to 12 soul" in meg.do("ready")
    meg.do("offer 2 = You both work the weekend.")
    eve.do("agree")
    joe.sync()
    assert [each.state["Sheet"]["soul"] for each in (eve, joe)] == [8, 8]
    assert "work the weekend" in joe.do(f"promises {eve.name}")
    eve.do("sick")
    admin.do("clock/advance 1h")
    eve.expect("back at work, with 10 of 10 soul")


def test_a_feegle_goes_from_sober_to_passed_out(server, fresh):
    rob = server.player(fresh("Rob"), "chalk", "chargen/quick")
    dee = server.player(fresh("Dee"), "chalk")
    admin, cave = server.login("admin"), fresh("Cave")  # where no other test has left a conflict open
    for line in ("tune guard.pair = 0", f"dig {cave}", f"ruleset {cave} = feegle"):
        admin.do(line)
    for player in (rob, dee):
        admin.do(f"teleport {player.name} = {cave}")
        player.expect(cave)
        player.do("say Cheers.")  # the first words after being moved are handed back
    answers = {"consequence": "consequence drink", "dominant": None, "recover": "recover none"}
    for _ in range(200):
        dee.do(f"wailey {rob.name}/12 = Another toast.")
        rob.do("drink")
        rob.do("ready")
        while rob.conflict["phase"] != "closed":
            player = rob if rob.conflict["waiting"] == [rob.name] else dee
            player.sync()
            option = player.conflict["options"][0]
            offered = [each["command"] for each in option["choices"]]
            wanted = [answers[option["verb"]], "consequence none", offered[0]]
            player.do(next(each for each in wanted if each in offered))
            rob.sync()
        if rob.state["Sheet"]["retired"]:
            break
    assert "Passed out." in rob.do("sheet")
    rob.do("chargen/quick")
    assert (rob.state["Sheet"]["retired"], rob.state["Sheet"]["drunkenness"]) == (False, 0)
