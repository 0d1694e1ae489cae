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

    def find(self, selector, text=""):
        """Wait for the last visible element that has some text, and bring it on to the screen."""
        found = _FIND.format(selector=json.dumps(selector), text=json.dumps(text))
        script = f"(() => {{ const found = {found}; found?.scrollIntoView({{block: 'nearest'}}); return found; }})()"
        give_up = time.monotonic() + PATIENCE
        while True:
            answer = self.call(
                "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=False
            )
            if answer.get("result", {}).get("type") == "node":
                return {"sharedId": answer["result"]["sharedId"]}
            assert time.monotonic() < give_up, f"No {selector} has {text!r}: {answer}"

    def click(self, selector, text=""):
        """Try again if the page redraws the element between finding it and clicking it."""
        give_up, press = (
            time.monotonic() + PATIENCE,
            [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")],
        )
        while True:
            origin = {"type": "element", "element": self.find(selector, text)}
            answer = self._perform(
                "pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press]
            )
            if "error" not in answer:
                return
            assert time.monotonic() < give_up, answer

    def type(self, selector, text):
        self.click(selector)
        answer = self._perform(
            "key", [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        )
        assert "error" not in answer, answer

    def _perform(self, kind, steps):
        return self.call(
            "input.performActions",
            context=self.context,
            actions=[{"type": kind, "id": kind, "actions": steps}],
        )
