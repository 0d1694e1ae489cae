"""Words go where they were begun, and no password is posed or kept."""

import re

from playwright.sync_api import expect

from tests.e2e.harness import PASSWORD

STORED = "JSON.stringify([{...localStorage}, {...sessionStorage}])"


def test_a_half_written_pose_stays_in_the_box_when_its_scene_or_room_goes(visit, server, admin, fresh):
    ann = visit().enter(fresh("Ann"))
    host, bystander = server.player(fresh("Bob")), server.player(fresh("Cy"))
    key = re.search(r"You start scene (\d+)", host.do("scene/start The Vault"))[1]
    host.do(f"scene/invite {ann.name}")
    ann.type(f"scene/join {key}")
    expect(ann.page.locator("#room")).to_have_text("The Vault")
    phone, caution = server.login(ann.name), ann.page.locator("#caution")

    ann.line.fill(":hides the")
    phone.do("scene room")
    ann.page.reload()
    expect(ann.line).to_have_value(":hides the")
    ann.line.press("End")
    ann.line.press_sequentially(" key.\n")
    host.expect("hides the key.")

    ann.line.fill(":hides the")
    host.do("scene/end")
    expect(caution).to_contain_text("You began this in The Vault")
    ann.page.reload()
    expect(caution).to_contain_text("You began this in The Vault")
    ann.line.press("End")
    ann.line.press_sequentially(" gold.\n")
    expect(caution).to_contain_text("Not sent")
    expect(ann.line).to_have_value(":hides the gold.")

    admin.do(f"teleport {bystander.name} = Gantry Square")
    admin.do(f"teleport {ann.name} = Gantry Square")
    expect(caution).to_contain_text("You are now in Gantry Square")
    ann.line.press("Enter")
    expect(caution).to_contain_text("Not sent")
    assert "hides" not in bystander.sync()
    ann.line.press("Enter")
    bystander.expect("hides the gold.")


def test_lines_written_during_an_outage_go_to_the_scenes_that_they_were_for(visit, server, fresh):
    ann, links, is_down = visit(), [], []

    def relay(page_end):
        links.append(page_end)
        page_end.close(code=4000) if is_down else page_end.connect_to_server()

    ann.page.route_web_socket(re.compile("ws:"), relay)
    ann.enter(fresh("Ann"))
    bob, chips = server.player(fresh("Bob")), ann.page.locator("#scenes button")
    ann.type("scene/start The Vault")
    expect(ann.page.locator("#room")).to_have_text("The Vault")
    chips.first.click()
    bob.expect("turns back to the room")
    is_down.append(True)
    links[-1].close(code=4000)
    expect(ann.page.locator("#status")).to_contain_text("Reconnecting")
    chips.last.click()
    ann.type(":keeps one secret.")
    chips.first.click()
    ann.type(":waves.")
    ann.type("scene/start The Cellar")
    ann.type(":keeps another secret.")
    is_down.clear()
    expect(ann.page.locator("#room")).to_have_text("The Cellar")
    expect(ann.scene.locator(".told")).to_contain_text(["keeps another secret."])
    ann.click("The Vault", ann.page.locator("#scenes"))
    expect(ann.scene.locator(".told")).to_contain_text(["keeps one secret."])
    seen = bob.sync()
    assert "waves." in seen and "secret" not in seen


def test_no_password_is_posed_and_logging_out_leaves_no_words(visit, server, fresh):
    ann, bob = visit(390).enter(fresh("Ann")), server.player(fresh("Bob"))
    ann.tab("scene")
    for line in (
        f"password {PASSWORD} = quiet-harbour-77",
        f"Email ann@example.org={PASSWORD}",
        f"connect {ann.name} {PASSWORD}",
        f'create "Mary Jane" {PASSWORD}',
    ):
        ann.write("Pose", line)
        expect(ann.page.locator("#caution")).to_contain_text("Not sent")
        assert PASSWORD not in ann.page.evaluate(STORED)
    ann.write("Say", "Create a diversion!")
    assert PASSWORD not in bob.expect("Create a diversion!")
    ann.line.fill("Account books lie open")
    ann.page.reload()
    expect(ann.line).to_have_value("Account books lie open")

    other = ann.context.new_page()
    other.goto("/password/")
    for label, value in (("present", PASSWORD), ("eight", "quiet-harbour-77"), ("again", "quiet-harbour-77")):
        other.get_by_label(label).fill(value)
    other.get_by_role("button", name="Change my password").click()
    expect(other.get_by_role("heading")).to_have_text("Your password is changed")
    other.get_by_role("button", name="Log out").click()
    for page in (other, ann.page):
        page.wait_for_function(f"() => !/Account books|diversion/.test({STORED})")
    ann.context.close()
    ann.problems[:] = [
        each for each in ann.problems if "403" not in each
    ]  # the old tab asks for a ticket, and reloads
