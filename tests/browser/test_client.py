import re

import pytest
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script> {{ 7 }} |r"


def test_a_browser_and_a_telnet_player_settle_a_rocket_conflict_by_clicks(visit, server, admin, fresh):
    ann = visit().enter(fresh("Ann"))
    ann.go("city")
    bob = server.player(fresh("Bob"), "city", "chargen/quick")
    admin.do(f"sheet/set {ann.name}/physical = Quick, Tough")
    admin.do(f"sheet/set {bob.name}/physical = {', '.join('ABCDEFGHIJKL')}")  # thirteen dice always beat two
    bob.do(f"narrate {HOSTILE}")
    ann.scene.get_by_role("button", name=re.compile("challenge #")).click()
    ann.answer("physical", "It is not so.")
    bob.expect("challenges")
    bob.do("bid all")
    expect(ann.conflict).to_contain_text(HOSTILE)
    expect(ann.page).to_have_title(re.compile(r"\(\d+\) Your move"))
    ann.click("Bid Quick", ann.sheet)
    expect(ann.conflict).to_contain_text("2 dice")
    ann.check_access()
    bob.do("ready")
    ann.click("Ready")
    expect(ann.conflict.get_by_role("img")).to_have_count(3 * (2 + 13))
    expect(ann.sheet.locator(".away")).to_have_text(re.compile(r"Quick lost\s+(59m \d+s|1h 0m)"))
    expect(ann.page).to_have_title("Sayso")

    bob.sync()
    for path in ("/", "/facts/", f"/facts/{bob.conflict['fact']}/", f"/conflicts/{bob.conflict['id']}/"):
        ann.page.goto(path)
        expect(ann.page.locator("main")).to_contain_text(HOSTILE)
        ann.check_access()


def test_spoils_are_picked_by_clicking_and_the_odds_bar_moves(visit, server, admin, fresh):
    ann = visit(scheme="dark").enter(fresh("Ann"))
    ann.go("city")
    bob = server.player(fresh("Bob"), "city", "chargen/quick bruiser")
    admin.do(f"sheet/set {ann.name}/stealth = {', '.join('ABCDEF')}")
    expect(ann.scene).to_contain_text(f"{bob.name} arrives")
    ann.click("Heist")
    ann.answer(f"{bob.name} = Old Revolver")
    bar = ann.conflict.locator(".odds > div")
    expect(ann.conflict).to_contain_text("If both bid all")
    expect(bar).to_have_attribute("style", "width: 100%;")
    ann.type("bid B")
    expect(bar).to_have_attribute("style", re.compile(r"width: \d\.\d+%;"))  # two dice, against all of Bob's
    ann.click("All")
    expect(bar).to_have_attribute("style", "width: 100%;")
    bob.do("ready")
    ann.click("Ready")
    ann.conflict.get_by_role("button", name=re.compile(r"^Steal Old Revolver\.")).click()
    expect(ann.sheet).to_contain_text(f"{bob.name}'s Old Revolver")
    ann.check_access()


def test_an_office_conflict_by_clicks_on_a_phone(visit, server, admin, fresh):
    meg = visit(390).enter(fresh("Meg"))
    meg.go("office")
    eve = server.player(fresh("Eve"), "office", "chargen/quick employee")
    admin.do(f"sheet/set {meg.name}/role = manager")
    admin.do(f"sheet/set {meg.name}/loyalty = 4")
    expect(meg.scene).to_contain_text("loyalty on the office sheet")
    meg.click("Conflict", meg.page)
    meg.click("Challenge")
    meg.answer(eve.name, "loyalty", "The report is late.")
    meg.click("Burn 1")
    expect(meg.conflict).to_contain_text("9 dice")
    eve.do("ready")
    meg.click("Ready")
    meg.click("Offer 1 for a promise")
    meg.answer("You work the weekend.")
    eve.expect("You work the weekend.")
    meg.check_access()
    eve.do("agree")
    expect(meg.conflict).to_contain_text("wins (bargained)")


def test_a_feegle_conflict_by_clicks_with_a_browser_for_dm(visit, admin, fresh):
    rob, dee = visit().enter(fresh("Rob")), visit(scheme="dark").enter(fresh("Dee"))
    rob.go("chalk")
    dee.go("chalk")
    admin.do("tune guard.pair = 0")
    soggy = dee.conflict.get_by_text("Call him Soggy")
    # No Wailey is sure to earn a consequence. A roll that earns none changes nothing, so he rolls again.
    while not soggy.count():
        dee.click("Wailey")
        dee.answer(rob.name, "12", "The dog wakes.")
        expect(dee.conflict).to_contain_text(f"Waiting for {rob.name}")  # the last roll's dice are gone
        expect(rob.conflict).to_contain_text("Your move")
        rob.click("Ready")
        expect(dee.conflict.get_by_role("img")).to_have_count(15)
    dee.check_access()
    if not dee.conflict.get_by_role("button", name="Call him Soggy").is_visible():
        dee.conflict.get_by_text("More").click()
    dee.click("Call him Soggy")
    expect(rob.sheet).to_contain_text("Soggy")
    expect(soggy).to_have_count(0)  # her panel now shows whether the dice earned her a second consequence
    if dee.conflict.get_by_role("button", name="Impose nothing").count():
        dee.click("Impose nothing")
    expect(rob.conflict).to_contain_text(re.compile(r"wins\."))


def test_the_input_has_history_completion_and_several_lines(visit, fresh):
    ann = visit().enter(fresh("Ann"))
    ann.go("city")
    keyboard = ann.page.keyboard
    ann.line.focus()
    keyboard.type(":waves.")
    keyboard.press("Shift+Enter")
    keyboard.type("Twice.")
    keyboard.press("Enter")
    expect(ann.scene.locator(".prose").last).to_have_js_property("textContent", f"{ann.name} waves.\nTwice.")
    keyboard.press("ArrowUp")
    expect(ann.line).to_have_value(":waves.\nTwice.")
    keyboard.press("ArrowDown")
    expect(ann.line).to_have_value("")
    for typed in ("att", " serg", "/soc"):
        keyboard.type(typed)
        keyboard.press("Tab")
    expect(ann.line).to_have_value("attack Sergeant Pike/social")
    keyboard.press("Tab")
    expect(ann.page.get_by_role("button", name="Send", exact=True)).to_be_focused()


def test_exits_follow_their_locks_and_leave_a_result_on_show(own_server, visit):
    game = own_server().start()
    ann = visit(game=game).enter("Ann")
    ann.go("city")
    exits = ann.page.locator("#exits")
    ann.click("north", exits)
    expect(exits).to_contain_text("down (locked)")
    ann.check_access()
    bob = game.player("Bob", "city", "chargen/quick", "north", "narrate It is shut.")
    ann.type("challenge Bob/social = It is open.")
    bob.expect("challenges")
    bob.do("concede")
    expect(ann.conflict).to_contain_text("Ann wins")
    bob.do("pull lever")
    expect(exits).not_to_contain_text("locked")
    expect(ann.conflict).to_contain_text("Ann wins")


def test_a_conflict_that_ended_while_disconnected_is_not_left_on_show(visit, server, fresh):
    ann = visit().enter(fresh("Ann"))
    ann.go("city")
    ann.type("attack Sergeant/social")
    expect(ann.page).to_have_title(re.compile("Your move"))
    ann.type("quit")
    expect(ann.page.get_by_role("status")).to_have_text("Disconnected.")
    server.login(ann.name).do("concede")
    ann.page.locator("#reconnect").click()
    expect(ann.page).not_to_have_title(re.compile("Your move"))


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_the_sites_pages_are_accessible_and_fit(visit, width, scheme):
    staff = visit(width, scheme)
    staff.page.goto("/play/")
    staff.check_access()
    staff.enter("admin", "I have a character")
    for path in ("/", "/characters/", "/logs/", "/help/", "/help/rocket/", "/help/triggers/", "/staff/"):
        staff.page.goto(path)
        staff.check_access()
