"""Whole journeys, on two devices, with what is on the screen checked against the game's own state."""

from playwright.sync_api import expect


def unread(client):
    """What the game has, for the character's latest scene. This connection is on no scene, so it reads nothing."""
    client.do("scenes")
    return client.state["Scenes"]["scenes"][-1]["unread"]


def test_a_returning_phone_opens_at_the_first_unread_line_and_only_what_it_shows_is_read(server, visit):
    una = server.player("Una", "city", "chargen/quick")
    vic = server.player(
        "Vic", "city", "chargen/quick", "scene/start The Long Night", "scene/pace slow", "scene/invite Una"
    )
    number = vic.state["Scenes"]["focus"]
    una.do(f"scene/join {number}")
    una.close()
    for line in range(40):
        vic.do(
            f"emit Line {line} of a long night, which goes on for long enough to need more than one row of a phone."
        )
    phone = visit(390).enter("Una", "I have a character", then="Line 39")
    expect(phone.pane).to_contain_text("40 unread")
    expect(phone.scene.locator(".told", has_text="Line 39")).to_be_attached()
    una = server.login("Una")
    una.do("scene room")
    assert unread(una) == 40
    phone.tab("scene")
    expect(phone.scene.locator(".told", has_text="Line 0 ")).to_be_in_viewport()
    una.until(lambda: una.state["Scenes"]["scenes"][-1]["unread"] < 40)
    assert unread(una) > 20
    phone.scene.locator(".told", has_text="Line 39").scroll_into_view_if_needed()
    una.until(lambda: not una.state["Scenes"]["scenes"][-1]["unread"])


def test_a_draft_and_a_read_page_follow_their_player_and_an_ended_scene_can_be_published(server, visit):
    laptop, wes = visit().enter("Xan"), server.player("Wes")
    laptop.tab("home")
    laptop.pane.get_by_text("Start a scene").click()
    laptop.submit("Start it", Title="Two Devices")
    expect(laptop.conflict).to_contain_text(
        "Start something"
    )  # it is set in the city, though Xan stands in the lobby
    laptop.write("Pose", "looks about.")
    wes.do("page Xan = Psst.")
    laptop.tab("messages")
    laptop.click("Wes", laptop.pane)
    expect(laptop.pane).to_contain_text("Psst.")
    laptop.line.fill("is half way through")
    laptop.page.wait_for_function("() => Object.keys(localStorage).some((key) => key.includes('synced'))")
    phone = visit(390).enter("Xan", "I have a character", then="looks about")
    expect(phone.line).to_have_value("is half way through")
    expect(phone.page.locator("button[data-tab=messages]")).to_have_attribute("data-news", "")
    phone.page.on("dialog", lambda dialog: dialog.accept())
    phone.tab("home")
    phone.click("Two Devices", phone.pane)
    phone.click("End it", phone.pane)
    phone.click("Agree to publish it", phone.pane)
    expect(phone.pane).to_contain_text("Keep it off the web")
    assert "Two Devices" in phone.page.request.get("/scenes/").text()


def test_a_newcomer_on_a_phone_makes_a_real_step_with_no_command(server, visit):
    phone = visit(390, "dark", has_chosen_commands=False).enter("Yva")
    expect(phone.scene.locator(".offered code").first).to_be_hidden()
    phone.tab("home")
    phone.click("The story so far", phone.pane)
    expect(phone.pane).to_contain_text("What is coming")
    phone.tab("home")
    phone.click("Take part", phone.pane.get_by_role("group", name="Find the next clue in The Sixth Name."))
    phone.click("Roll against it.", phone.scene)
    phone.answer("I scrape at the paint.")
    expect(phone.conflict.get_by_role("button", name="Fight", exact=True)).to_be_in_viewport()
    phone.check_access()
    phone.click("Fight")
    expect(phone.conflict.locator(".headline")).to_contain_text("wins")


def test_a_second_look_ends_on_its_own_result(own_server, visit):
    server = own_server().start()
    admin = server.login("admin")
    bob, cy = (server.player(name, "city", "chargen/quick bruiser") for name in ("Bob", "Cy"))
    server.player("Ann", "city", "chargen/quick burglar").close()
    for line in ("tune guard.newcomer = 0", f"sheet/set Ann/social = {', '.join('ABCDEFGH')}"):
        admin.do(line)
    bob.do("narrate The ferry sank.")
    for player, line in ((cy, "challenge Bob/social = The ferry sails."), (bob, "fight"), (cy, "fight")):
        player.do(line)
    first = bob.until(lambda: bob.conflict["phase"] == "closed" and bob.conflict)
    phone = visit(390, game=server, has_chosen_commands=False).enter("Ann", "I have a character")
    phone.page.on("dialog", lambda dialog: dialog.accept())
    phone.tab("home")
    phone.submit("Search", Find="ferry")
    phone.click(f"Fact {first['fact']}", phone.pane)
    phone.click("Deny it", phone.pane)
    phone.click("Fight")
    expect(phone.conflict).to_contain_text("dice")
    admin.do(f"conflict/cancel {first['id'] + 1} = The ferry is raised.")
    expect(phone.conflict).to_contain_text("Nobody wins: cancelled.")
    expect(phone.conflict).not_to_contain_text(f"{first['winner']} wins")
    phone.forgive_lost_connections()
