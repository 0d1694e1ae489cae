"""The main journeys, in Firefox at a phone's width."""

import os
import shutil

import pytest

from tests.browser.firefox import Firefox
from tests.e2e.harness import PASSWORD


@pytest.fixture
def firefox(tmp_path):
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not on PATH.")
    with Firefox(path, tmp_path) as browser:
        yield browser
    assert browser.errors == []


def test_a_slow_scene_from_its_invitation_through_an_absence_and_a_conflict_to_the_web(
    server, firefox, fresh
):
    site, name = f"http://127.0.0.1:{server.port + 1}", fresh("Fox")
    server.player(name, "city", "chargen/quick burglar").close()
    host = server.player(
        fresh("Hen"), "city", "chargen/quick bruiser", "scene/start The Coop", "scene/pace slow"
    )
    host.do(f"scene/invite {name}")
    firefox.go(f"{site}/play/")
    firefox.type("[aria-labelledby=back] [name=name]", name)
    firefox.type("[aria-labelledby=back] [name=password]", PASSWORD)
    firefox.click("button", "Log in")
    firefox.click("[aria-label='The Coop'] button", "Join")
    firefox.find("#room", "The Coop")
    firefox.click("#ways button", "Narrate")
    firefox.type("#line", "The latch is loose.")
    firefox.go(f"{site}/play/")  # the draft outlasts the page
    firefox.find("#room", "The Coop")
    firefox.find("#ways [aria-pressed=true]", "Narrate")
    firefox.click("#prompt button", "Send")
    host.expect("The latch is loose.")

    firefox.go(f"{site}/help/")
    for line in (":ruffles.", f"challenge {name}/physical = The latch holds.", "fight"):
        host.do(line)
    firefox.go(f"{site}/play/")
    firefox.find("button[data-tab=conflict][data-news='your move']")
    firefox.click("button[data-tab=scene]")
    firefox.find(".left-off ~ .told", "ruffles.")
    firefox.click("button[data-tab=conflict]")
    firefox.click("#conflict [data-key=fight]")
    host.until(lambda: host.conflict["phase"] == "closed")
    firefox.find("#conflict .headline", f"{host.conflict['winner']} wins")

    for line in ("scene/end", f"scene/publish {host.conflict['scene']}"):
        host.do(line)
    firefox.find("#room", "Gantry Square")
    firefox.click("button[data-tab=home]")
    firefox.click("#pane button.link", "The Coop")
    firefox.click("#pane button", "Agree to publish it")
    firefox.find("#pane", "Keep it off the web")
    firefox.go(f"{site}/scenes/")
    firefox.find("main a", "The Coop")
