import re

from playwright.sync_api import expect

from tests.e2e.harness import PASSWORD


def test_a_double_click_signs_up_once_and_logging_out_ends_every_tab(visit, admin, fresh):
    ann, name = visit(390), fresh("Twice")
    ann.page.goto("/play/")
    form = ann.page.get_by_role("form", name="I am new")
    form.get_by_label("name").fill(name)
    form.get_by_label("password").fill(PASSWORD)
    form.get_by_role("button").dblclick()
    admin.expect(f"{name} has connected")

    other = ann.context.new_page()
    other.goto("/logout/")
    other.get_by_role("button", name=f"Log out {name}").click()
    admin.expect(f"{name} has disconnected")
    # The tab may ask why before or after the other's answer has replaced the cookie.
    expect(ann.page.get_by_role("main")).to_contain_text(
        re.compile("You have logged out|Your login has ended")
    )


def test_the_editors_answer_as_one_types_and_keep_drafts(visit, admin, fresh):
    room, staff = fresh("Workshop"), visit(390, "dark")
    admin.do(f"dig {room}")
    page = staff.page
    page.goto(f"/build/?q={room}")
    login = page.get_by_role("form", name="I have a character")
    login.get_by_label("Name").fill("admin")
    login.get_by_label("Password").fill(PASSWORD)
    login.get_by_role("button").click()
    expect(link := page.get_by_role("link", name=room)).to_be_visible()
    page.wait_for_load_state()

    # The first words are typed while the page's scripts are still on their way.
    held = []
    page.route("**/desk*.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/desk*.js"):
        page.goto(link.get_attribute("href"), wait_until="commit")
    page.get_by_role("textbox").fill('on enter then tel actor "Hi."')
    held.pop().continue_()
    expect(page.locator("mark")).to_have_text("tel")
    page.reload()
    expect(page.locator("mark")).to_have_text("tel")
    staff.check_access()
    page.get_by_role("textbox").fill('on enter then tell actor "Hi."')
    expect(page.get_by_text("The game understands this.")).to_be_visible()
    page.get_by_role("button", name="Add").dblclick()
    expect(page.get_by_text("Trigger 1 is added.")).to_be_in_viewport()
    expect(page.get_by_role("textbox", name="A new trigger")).to_be_empty()
    assert admin.do(f"trigger/list {room}").count("Hi.") == 1

    page.goto("/staff/help/edit/")
    page.get_by_label("Its text").fill("## Hats\n\nWear **one**.")
    expect(page.get_by_role("region", name="Preview").locator("strong")).to_have_text("one")
    staff.check_access()

    page.goto("/staff/")
    page.get_by_role("button", name="Save web.private").click()
    expect(page.locator(".answer")).to_be_in_viewport()
