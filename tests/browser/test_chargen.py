"""Making a character with no command typed."""

import re

from playwright.sync_api import expect


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_a_newcomer_on_a_phone_makes_their_own_character(visit, fresh):
    ann = visit(390).enter(fresh("Ann"))
    page, sent = ann.page, []
    budget, physical = page.locator("#budget"), page.get_by_role("group", name="Physical")
    page.goto("/chargen/")
    page.get_by_text("Preview burglar").click()
    expect(page.get_by_text("Lands Like a Cat")).to_be_visible()
    ann.check_access()
    follow(page, "Start from burglar")
    expect(budget).to_contain_text("Traits: 17 of 17")

    fourth = page.get_by_label("Physical Trait 4", exact=True)
    fourth.fill("Crowbar (equipment)")
    expect(physical).to_contain_text("Say which kind of Equipment Crowbar is")
    fourth.fill("Crowbar")
    page.get_by_label("Kind of Physical Trait 4").select_option("gear")
    expect(budget).to_contain_text("Traits: 18 of 17")
    page.get_by_role("button", name="Play this character").click()
    expect(page.get_by_role("alert")).to_contain_text("not ready")
    ann.check_access()

    follow(page, "Back to the templates")
    follow(page, "Go on with your draft from burglar")
    page.reload()
    expect(fourth).to_have_value("Crowbar")
    expect(budget).to_contain_text("Equipment: 7 of at most 6")
    page.get_by_label("Physical Trait 3", exact=True).fill("")
    expect(page.locator("#lacks")).to_be_hidden()
    page.on("request", lambda each: each.method == "POST" and "/sheet/" in each.url and sent.append(each))
    page.get_by_role("button", name="Play this character").dblclick()
    expect(page).to_have_url(re.compile("/play/"))
    assert len(sent) == 1

    page.goto("/chargen/")
    expect(page.get_by_role("region", name="In play now")).to_contain_text("Crowbar (gear)")
    expect(page.get_by_role("link", name="Go on with")).to_have_count(0)


def test_an_office_sheet_from_nothing_counts_each_realm(visit, fresh):
    meg = visit(scheme="dark").enter(fresh("Meg"))
    page = meg.page
    page.goto("/chargen/")
    follow(page, "Office")
    follow(page, "start from nothing")
    page.get_by_label("Manager").check()
    page.get_by_role("group", name="Loyalty").get_by_label("3").check()
    page.reload()
    expect(page.locator("#budget")).to_contain_text("Corporate dice: 3 of 9")
    meg.check_access()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo my changes").click()
    expect(page.locator("#lacks")).to_contain_text("It needs a role")


def test_a_result_follows_its_player_into_the_next_room_only(visit, server, fresh):
    """As when a Feegle must flee. Real dice cannot be made to call for that, so the panel is handed the state."""
    rob = server.player(fresh("Rob"), "chalk", "chargen/quick", "try Lift the sheep.")
    page = visit().page
    page.goto("/help/")
    walk = """async ([result, you]) => {
        const watching = new (await import("/static/watching.js")).Watching();
        watching.enter({ id: result.room, you });
        watching.hear(result);
        return [1, 2].map((step) => (watching.enter({ id: result.room + step, you }), watching.shown?.id ?? null));
    }"""
    assert page.evaluate(walk, [rob.conflict | {"phase": "closed"}, rob.name]) == [rob.conflict["id"], None]
    rob.do("concede")
