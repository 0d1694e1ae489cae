"""No word is lost, and none is stored twice."""

import re

from playwright.sync_api import expect


def test_a_line_sent_during_a_stop_waits_through_a_reload_and_is_stored_once(own_server, visit):
    game = own_server().start()
    ann = visit(game=game).enter("Ann")
    ann.line.fill(":writes a long pose")
    ann.page.reload()
    expect(ann.scene).to_contain_text("Here")
    game.stop()
    expect(ann.page.locator("#status")).to_contain_text("Reconnecting")
    ann.line.press("Enter")
    expect(ann.scene.locator(".pending")).to_contain_text("writes a long pose")
    ann.page.goto("about:blank")
    game.start()
    ann.page.goto("/play/")
    expect(ann.scene.locator(".told")).to_have_text(re.compile("Ann writes a long pose"))
    expect(ann.scene.locator(".pending")).to_have_count(0)
    assert game.login("Ann").do("recap").count("writes a long pose") == 1
    ann.forgive_lost_connections()


def test_through_a_stalled_proxy_a_line_is_stored_once_and_those_missed_are_fetched(visit, server, fresh):
    ann, links, stalled = visit(), [], []

    def relay(page_end):
        links.append(page_end)
        page_end.connect_to_server().on_message(lambda frame: page_end in stalled or page_end.send(frame))

    ann.page.route_web_socket(re.compile("ws:"), relay)
    ann.enter(fresh("Ann"))
    bob = server.player(fresh("Bob"))
    expect(ann.scene).to_contain_text(bob.name)
    stalled.extend(links)
    ann.write("Pose", "counts to one.")
    expect(ann.page.locator("#status")).to_contain_text("Reconnecting")
    bob.expect("counts to one.")
    bob.do(":counts to two.")
    expect(ann.scene.locator(".pending")).to_have_count(0)
    expect(ann.scene.locator(".prose", has_text="counts to")).to_have_text(
        [f"{ann.name} counts to one.", f"{bob.name} counts to two."]
    )
    assert bob.do("recap").count("counts to one") == 1


def test_a_refused_line_returns_to_the_box_and_a_sent_one_leaves_every_tab(visit, fresh):
    ann = visit().enter(fresh("Ann"))
    ann.write("Say", long := "word " * 3000 + "end")
    expect(ann.scene.locator(".refusal")).to_be_visible()
    expect(ann.line).to_have_value(long)
    ann.line.fill("Hello.")
    other = ann.context.new_page()
    other.goto("/play/")
    expect(other.locator("#line")).to_have_value("Hello.")
    ann.line.press("Enter")
    expect(other.locator("#scene")).to_contain_text("Hello.")
    expect(other.locator("#line")).to_have_value("")


def double_click(visitor, control):
    """Two clicks on one spot, with the answer to the first drawn before the second."""
    control.hover()
    for count in (1, 2):
        visitor.page.mouse.down(click_count=count)
        visitor.page.mouse.up(click_count=count)
        expect(visitor.page.locator('[aria-busy="true"], .pending')).to_have_count(0)


def test_a_double_click_on_each_kind_of_control_is_one_click(visit, server, admin, fresh):
    ann, bob = visit().enter(fresh("Ann")), server.player(fresh("Bob"), "city", "chargen/quick")

    def twice(within, name):
        double_click(ann, within.get_by_role("button", name=name, exact=True).last)

    twice(ann.page.locator("#exits"), "city")
    expect(ann.page.locator("#room")).to_have_text("Gantry Square")
    twice(ann.scene, "chargen/quick")
    admin.do(f"sheet/set {ann.name}/physical = A, B, C, D")
    ann.line.fill(":waves twice.")
    twice(ann.page.locator("#prompt"), "Send")
    ann.tab("messages", "mail")
    ann.pane.get_by_text("Write a letter").click()
    for name, value in (("To", bob.name), ("Subject", "Once"), ("Message", "Only once.")):
        ann.pane.get_by_role("textbox", name=name).fill(value)
    twice(ann.pane, "Send")
    bob.do("narrate It is so.")
    ann.click("Challenge", ann.offers("It is so."))
    ann.scene.locator("select").select_option("physical")
    ann.scene.locator("textarea").fill("It is not.")
    twice(ann.scene, "Challenge")
    bob.expect("challenges")
    bob.do("agree")
    twice(ann.conflict, "A")
    twice(ann.sheet, "Bid B")
    expect(ann.conflict).to_contain_text("3 dice")
    expect(ann.page.locator(".refusal:visible")).to_have_count(0)
    assert bob.do("mail").count("Once") == 1 and bob.do("recap").count("waves twice") == 1
    assert bob.conflict["sides"][0]["dice"] == 3
    bob.do("concede")
