"""The panels, while other people and other tabs change things."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def combat(server, fresh):
    """Opens a combat between two new telnet players, and returns the attacker."""

    def combat():
        ann, bob = (server.player(fresh(each), "city", "chargen/quick bruiser") for each in ("Ann", "Bob"))
        ann.do(f"attack {bob.name}/physical")
        ann.rival = bob
        return ann

    return combat


@pytest.fixture
def gus(visit, admin, fresh):
    """A bystander in a browser."""
    gus = visit().enter(fresh("Gus"))
    gus.go("city")
    admin.do(f"sheet/set {gus.name}/physical = A, B, C, D, E, F, Van (gear)")
    return gus


def group(visitor, name):
    return visitor.conflict.get_by_role("group", name=name)


def test_anothers_move_leaves_the_keyboard_on_the_same_control(gus, combat):
    ann = combat()
    group(gus, "Support").get_by_text("More").click()
    group(gus, "Lend").get_by_role("button", name=f"Van for {ann.name}").focus()
    ann.do("bid Brawler")
    expect(gus.conflict).to_contain_text("2 dice")
    expect(group(gus, "Support").get_by_role("button", name=f"Van for {ann.rival.name}")).to_be_visible()
    gus.page.keyboard.press("Enter")
    expect(gus.scene).to_contain_text(f"{gus.name} lends Van")


def test_a_bystander_chooses_between_conflicts_and_has_their_own_deadline(gus, combat):
    first, second = combat(), combat()
    expect(gus.conflict.get_by_role("heading", name=first.name)).to_be_visible()
    expect(gus.conflict.get_by_role("timer")).to_have_text(re.compile(r"^[01]m"))
    gus.click(f"{second.name} against {second.rival.name}, your move")
    gus.check_access()
    gus.click("Stay out")
    second.expect(f"{gus.name} stays out")
    expect(gus.conflict.get_by_role("heading", name=second.name)).to_be_visible()
    expect(gus.conflict).to_contain_text(f"{first.name} against {first.rival.name}, your move")


def test_a_supporters_conflict_keeps_the_panel_wherever_they_go(gus, combat):
    first = combat()
    gus.click(f"A for {first.name}")
    expect(gus.conflict).to_contain_text(f"{gus.name}'s A")
    second = combat()
    expect(gus.conflict).to_contain_text(f"{second.name} against")
    gus.type(f"conflict {second.conflict['id']}")
    expect(gus.scene.get_by_role("heading", name=f"Conflict {second.conflict['id']}: combat")).to_be_visible()
    gus.type("east")
    expect(gus.conflict).not_to_contain_text(second.name)
    expect(gus.conflict).to_contain_text(f"{gus.name}'s A")


def test_a_supporter_freed_in_another_room_gets_the_panel_back(server, visit, fresh):
    cy = visit().enter(fresh("Cy"))
    cy.go("office")
    meg = server.player(fresh("Meg"), "office", "chargen/quick manager")
    eve = server.player(fresh("Eve"), "office", "chargen/quick employee")
    meg.do(f"challenge {eve.name}/productivity")
    cy.click(f"Support {eve.name}")
    cy.type("home")
    expect(cy.page.locator("#exits")).to_contain_text("chalk")
    expect(cy.conflict).to_contain_text(meg.name)
    eve.do("concede")
    expect(cy.conflict).to_contain_text("No game is played here")


def test_a_result_stays_on_show_while_another_conflict_goes_on(gus, combat):
    first, second = combat(), combat()
    first.do("concede")
    second.do("bid Brawler")
    expect(gus.scene).to_contain_text(f"{second.name} bids")
    gus.type("think Done.")
    expect(gus.scene).to_contain_text("Done.")
    expect(gus.conflict).to_contain_text("Nobody wins: called off.")


def test_the_longest_pools_name_is_not_split_beside_its_dice(visit, server, fresh):
    rob = visit().enter(fresh("Rob"))
    rob.go("chalk")
    # The house might make him flee, which clears the panel. This DM imposes nothing.
    server.player(fresh("Dee"), "chalk", f"wailey {rob.name}/4 = Lift the sheep.")
    for line in ("drink", "ready"):
        rob.type(line)
    expect(rob.conflict.locator(".roll .label", has_text="Drunkenness")).to_be_visible()
    # Found and measured in one step, since any news that follows the roll redraws the panel.
    lines = """panel => {
        const labels = [...panel.querySelectorAll(".roll .label")];
        const range = new Range();
        range.selectNodeContents(labels.find((each) => each.textContent === "Drunkenness"));
        return range.getClientRects().length;
    }"""
    assert rob.conflict.evaluate(lines) == 1


@pytest.mark.parametrize(("phase", "bars"), [("bidding", 1), ("tiebreak", 0)])
def test_no_odds_are_drawn_until_a_tie_break_is_picked(gus, combat, phase, bars):
    """Real dice cannot be made to tie, so the panel is handed the state."""
    conflict = combat().conflict | {"phase": phase}
    draw = """async (shown) => {
        const { drawConflict } = await import("/static/conflict.js");
        const panel = document.createElement("div");
        drawConflict(panel, { room: { you: shown.sides[0].name }, conflicts: { shown, others: [] } }, {});
        return panel.querySelectorAll(".odds").length;
    }"""
    assert gus.page.evaluate(draw, conflict) == bars


def test_another_character_does_not_show_the_last_ones_sheet(gus, fresh):
    gus.type(f"alts/new {(name := fresh('Bea'))}")
    gus.type(f"switch {name}")
    expect(gus.sheet).to_contain_text("No sheet in play")


def test_a_form_keeps_its_words_until_the_game_takes_them(gus):
    gus.tab("home")
    gus.pane.get_by_text("Start a scene").click()
    gus.submit("Start it", Title="The Moon", invite="Nobody At All")
    expect(gus.page.get_by_role("alert")).to_contain_text("Nobody At All")
    gus.page.reload()
    title = gus.pane.get_by_role("textbox", name="Title")
    expect(title).to_have_value("The Moon")
    gus.submit("Start it", invite="")
    expect(gus.page.locator("#room")).to_have_text("The Moon")
    gus.tab("home")
    expect(gus.pane.locator("[name=title]")).to_have_value("")


def test_on_a_phone_the_tab_that_holds_an_answer_comes_forward(visit, fresh):
    meg = visit(390).enter(fresh("Meg"))
    meg.type("office")
    expect(meg.scene).to_contain_text("Floor Nine")
    meg.click("Sheet", meg.page)
    meg.click("chargen", meg.sheet)
    expect(meg.scene.get_by_role("table")).to_be_visible()


def test_each_tab_keeps_its_own_draft(visit, fresh):
    ann = visit().enter(fresh("Ann"))
    ann.line.fill(":writes a long pose")
    other = ann.context.new_page()
    other.goto("/play/")
    expect(other.locator("#line")).to_have_value(":writes a long pose")
    other.locator("#line").fill("who")
    ann.page.reload()
    expect(ann.line).to_have_value(":writes a long pose")
