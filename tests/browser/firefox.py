"""Just enough WebDriver BiDi to play in Debian's Firefox, which Playwright cannot drive."""

import itertools
import json
import re
import subprocess
import time

from websockets.sync.client import connect

from tests.e2e.harness import PATIENCE

_FIND = """[...document.querySelectorAll({selector})].findLast(
    (each) => each.checkVisibility() && each.textContent.includes({text}) && !each.closest('[aria-busy=true]'))"""


class Firefox:
    def __init__(self, path, profile):
        command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        self.errors, self._ids = [], itertools.count(1)

    def __enter__(self):
        address = next(found[0] for line in self.process.stderr if (found := re.search(r"ws://\S+", line)))
        self.socket = connect(f"{address}/session", proxy=None, max_size=None).__enter__()
        self.call("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]
        self.call("browsingContext.setViewport", context=self.context, viewport={"width": 390, "height": 800})
        return self

    def __exit__(self, *error):
        self.socket.close()
        self.process.terminate()
        self.process.communicate()

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": (number := next(self._ids)), "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(2 * PATIENCE))).get("id") != number:
            if answer.get("params", {}).get("level") == "error":
                self.errors.append(answer["params"]["text"])
        return answer.get("result", answer)

    def go(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def find(self, selector, text="", then="scrollIntoView"):
        """Wait for the last visible element that has some text, and call a method of it before any redraw can."""
        found = _FIND.format(selector=json.dumps(selector), text=json.dumps(text))
        give_up = time.monotonic() + PATIENCE
        while not self._evaluate(f"((found) => (found?.{then}(), Boolean(found)))({found})"):
            assert time.monotonic() < give_up, (
                f"No {selector} has {text!r}: {self._evaluate('document.body.innerText')}"
            )

    def click(self, selector, text=""):
        self.find(selector, text, then="click")

    def type(self, selector, text):
        self.find(selector, then="focus")
        steps = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        answer = self.call(
            "input.performActions",
            context=self.context,
            actions=[{"type": "key", "id": "keys", "actions": steps}],
        )
        assert "error" not in answer, answer

    def _evaluate(self, script):
        """A script's value, or None if the page was replaced while it ran."""
        answer = self.call(
            "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=False
        )
        return answer.get("result", {}).get("value")
