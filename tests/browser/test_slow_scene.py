"""Playing with no commands."""

import re

from playwright.sync_api import expect


def test_a_long_scene_opens_where_its_reader_left_off_and_loads_as_they_scroll(visit, server, fresh):
    ann = visit(390).enter(fresh("Ann"))
    bob = server.player(fresh("Bob"), "scene/start The Count")
    for number in range(70):
        bob.send(f":counts {number}.")
    bob.do(f"scene/invite {ann.name}")
    ann.tab("home")
    ann.click("Join", ann.pane.get_by_role("group", name="The Count"))
    ann.scene.get_by_text("counts 69.").scroll_into_view_if_needed()
    expect(ann.page.locator("#scenes")).not_to_contain_text(" new")
    ann.page.goto("/help/")
    bob.do(":counts on.")
    ann.page.goto("/play/")
    expect(ann.scene.locator(".left-off + .told")).to_contain_text("counts on.")
    told = ann.scene.locator(".told")
    count = told.count()
    ann.scene.get_by_role("button", name="Earlier").dispatch_event("click")
    expect(told).not_to_have_count(count)
    expect(told.first).not_to_be_in_viewport()
    count, top = told.count(), told.first.get_attribute("data-line")
    ann.scene.evaluate("box => box.scrollTop = 0")
    expect(told).not_to_have_count(count)
    expect(ann.scene.locator(f"[data-line='{top}']")).to_be_in_viewport()
    expect(ann.scene.locator(".prose")).to_have_count(71)

    ann.write("Pose", "listens.")
    ann.line.fill("\n" * 8)
    ann.page.set_viewport_size({"width": 390, "height": 420})  # as a keyboard does
    bob.do(":stops.")
    expect(ann.scene.get_by_text(f"{bob.name} stops.")).to_be_in_viewport()


def test_lines_are_edited_cited_and_vetoed_in_place(visit, server, fresh):
    ann = visit().enter(fresh("Ann"))
    ann.go("city")
    bob = server.player(fresh("Bob"), "city", "chargen/quick")
    ann.write("Pose", "wavs.")
    told = ann.offers("wavs.")
    ann.click("Edit", told)
    told.get_by_role("textbox").fill("waves.")
    ann.click("Save", ann.scene)
    expect(ann.scene.locator(".told", has_text="edited")).to_contain_text(f"{ann.name} waves.")
    expect(ann.scene).not_to_contain_text("wavs.")

    ann.click("Narrate", ann.page.locator("#ways"))
    ann.line.fill("A rocket leaves the launch tower.")
    expect(ann.page.locator("#reminders")).to_contain_text("No rocket has left")
    bob.do(f"narrate {ann.name} flies a rocket from the launch tower.")
    told = ann.offers("flies a rocket")
    ann.click("Cite a fact", told)
    expect(told.locator("select")).to_have_value(re.compile("2: No rocket"))
    ann.check_access()
    ann.click("Cancel", told)
    told = ann.offers("flies a rocket")
    ann.click("Veto", told)
    bob.expect("veto")


def test_messages_keep_to_their_panes_with_marks(visit, server, fresh):
    ann, bob = visit(390, "dark").enter(fresh("Ann")), server.player(fresh("Bob"))
    bob.do(f"page {ann.name} = Psst.")
    expect(messages := ann.page.locator("button[data-tab=messages]")).to_have_attribute("data-news", "unread")
    expect(ann.scene).not_to_contain_text("Psst.")
    messages.click()
    ann.click(bob.name, ann.pane)
    ann.submit("Send", reply="What?")
    bob.expect("What?")
    expect(ann.page.locator("button[data-tab=pages]")).to_have_attribute("data-news", "")
    ann.check_access()

    ann.tab("channels")
    ann.click("Public", ann.pane)
    ann.pane.get_by_role("textbox").fill("Half a")
    bob.do("pub Anyone?")
    expect(ann.pane).to_contain_text("Anyone?")
    ann.page.reload()
    expect(ann.pane.get_by_role("textbox")).to_have_value("Half a")

    bob.do(f"mail {ann.name} = Plans/Tonight.")
    ann.tab("mail")
    ann.click("Plans", ann.pane)
    ann.submit(f"Answer {bob.name}", reply="Yes.")
    bob.expect("new mail")
    ann.tab("boards")
    ann.click("General", ann.pane)
    ann.pane.get_by_text("Write a post").click()
    ann.submit("Post", Subject="Hello all", Message="I am new.")
    bob.expect("Hello all")
    ann.tab("requests")
    ann.pane.get_by_text("Ask staff").click()
    ann.submit("Send", Subject="A room", Message="Please.")
    expect(ann.pane.get_by_role("listitem")).to_contain_text("A room")
    ann.check_access()


def test_a_newcomer_on_a_phone_makes_a_character_and_plays_a_slow_conflict_with_no_command(
    visit, server, fresh
):
    ann, bob = visit(390).enter(fresh("Ann")), server.player(fresh("Bob"), "city", "chargen/quick")
    page = ann.page
    ann.tab("home")
    page.get_by_role("link", name="Make your character").click()
    page.get_by_role("link", name="Start from burglar").click()
    page.get_by_label("Stealth Trait 1", exact=True).fill("Walks on Eggs")
    page.get_by_role("button", name="Play this character").click()
    expect(page.get_by_role("link", name="Your sheets")).to_be_visible()
    ann.tab("scene")
    ann.click("city", page.locator("#exits"))
    ann.tab("home")
    ann.pane.get_by_text("Start a scene").click()
    ann.submit("Start it", Title="The Last Tram", invite=bob.name)
    expect(page.locator("#room")).to_have_text("The Last Tram")
    ann.write("Narrate", "The ledger is in my coat.")
    expect(ann.scene).to_contain_text("unless someone objects")
    page.goto("/help/")

    bob.sync()
    bob.do(f"scene/join {bob.state['Scenes']['invitations'][0]['id']}")
    bob.do(f"challenge {ann.name}/stealth = The ledger is on the tram.")
    page.evaluate("sessionStorage.clear()")  # as on another day
    page.goto("/play/")
    expect(ann.pane.get_by_role("listitem").first).to_contain_text("your move")
    ann.check_access()
    ann.click("Open", ann.pane.get_by_role("listitem").first)
    ann.tab("conflict")
    expect(ann.conflict.get_by_role("timer")).to_have_text(re.compile("23h|1d"))
    ann.click("Walks on Eggs")
    expect(ann.conflict).to_contain_text("2 dice")
    bob.do("bid all")
    expect(ann.conflict).to_contain_text(re.compile(rf"{bob.name}\s*[2-9] dice"))
    ann.click("All")
    ann.click("Ready")
    expect(ann.conflict).to_contain_text(f"Waiting for {bob.name}")
    bob.do("ready")
    expect(ann.conflict.locator(".headline")).to_contain_text("wins")
    ann.check_access()
