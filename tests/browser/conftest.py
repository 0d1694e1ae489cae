import os
import re
import shutil
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.e2e.harness import PASSWORD, PATIENCE

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Chromium is not on PATH, so the browser tests cannot run."
        )
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


class Visitor:
    """A browser that notes every console error and every request that leaves the game."""

    def __init__(self, browser, server, *, has_chosen_commands=True, **options):
        self.context = browser.new_context(base_url=f"http://127.0.0.1:{server.port + 1}", **options)
        if has_chosen_commands:
            self.context.add_init_script("try { localStorage.way ??= '' } catch {}")
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.problems = []
        self.page.on(
            "console", lambda message: message.type == "error" and self.problems.append(message.text)
        )
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        for event in ("request", "websocket"):
            self.page.on(
                event,
                lambda each: urlsplit(each.url).hostname != "127.0.0.1" and self.problems.append(each.url),
            )
        self.scene, self.conflict, self.sheet, self.line, self.pane = (
            self.page.locator(f"#{each}") for each in ("scene", "conflict", "sheet", "line", "pane")
        )

    def enter(self, name, form="I am new", then="Here"):
        self.name = name
        self.page.goto("/play/")
        fields = self.page.get_by_role("form", name=form).locator("input:visible")
        fields.nth(0).fill(name)
        fields.nth(1).fill(PASSWORD)
        fields.nth(1).press("Enter")
        expect(self.scene).to_contain_text(then)
        return self

    def click(self, name, within=None):
        button = (
            (within or self.conflict)
            .get_by_role("button", name=name, exact=True, include_hidden=not within)
            .last
        )
        folded = self.conflict.locator(".other-moves:not([open]) > summary")
        if (
            not within
            and button.wait_for(state="attached") is None
            and not button.is_visible()
            and folded.count()
        ):
            folded.click()
        button.click()

    def go(self, district):
        self.click(district, self.page.locator("#exits"))
        self.click("chargen/quick", self.scene)
        expect(self.scene).to_contain_text("Your sheet is ready")

    def type(self, line):
        self.line.fill(line)
        self.line.press("Enter")

    def write(self, way, words):
        """Send some words as someone who types no commands does."""
        self.click(way, self.page.locator("#ways"))
        self.line.fill(words)
        self.click("Send", self.page.locator("#prompt"))

    def tab(self, *names):
        for name in names:
            self.page.locator(f"button[data-tab={name}]").click()

    def submit(self, label, **fields):
        """Fill in a pane's form, by the starts of its labels."""
        for name, value in fields.items():
            self.pane.get_by_role("textbox", name=name).fill(value)
        self.click(label, self.pane)

    def offers(self, words):
        """Open what can be done about a line."""
        told = self.scene.locator(".told", has_text=words).last
        told.get_by_role("button", name="What you can do about this line").click()
        return told

    def forgive_lost_connections(self):
        self.context.close()
        self.problems[:] = [
            each for each in self.problems if not re.search("ERR_CONNECTION|50[123]|ERR_EMPTY", each)
        ]

    def answer(self, *values):
        """Fill in the form that a control has opened."""
        fields = self.page.locator("dialog :is(input, select, textarea)")
        for index, value in enumerate(values):
            field = fields.nth(index)
            field.select_option(value) if field.evaluate("each => each.tagName") == "SELECT" else field.fill(
                value
            )
        self.click("Go ahead", self.page.locator("dialog"))

    def check_access(self):
        self.page.wait_for_function(
            "() => document.getAnimations().every((each) => each.playState !== 'running')"
        )
        found = Axe().run(self.page).response["violations"]
        serious = [
            (each["id"], each["nodes"][0]["html"])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
        assert serious == [], self.page.url
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), self.page.url


@pytest.fixture
def visit(browser, server, admin):
    # Conflicts that other tests left open on the shared server would wait for this one's visitors.
    for number in re.findall(r"^\s*(\d+) ", admin.do("conflict/list"), re.MULTILINE):
        admin.do(f"conflict/cancel {number} = Left over.")
    made = []

    def visit(width=1280, scheme="light", game=server, **options):
        made.append(
            Visitor(browser, game, viewport={"width": width, "height": 800}, color_scheme=scheme, **options)
        )
        return made[-1]

    yield visit
    for each in made:
        each.context.close()
    assert [problem for each in made for problem in each.problems] == []
