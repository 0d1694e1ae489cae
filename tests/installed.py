"""Plays a conflict on an installed `sayso`, from a folder that is not the checkout: `python -m tests.installed PATH`."""

import sys
import tempfile
import urllib.request

from tests.e2e.harness import Server


def main(command):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(f"{folder}/data", command=[command], cwd=folder, env={"PYTHONPATH": None})
        try:
            server.start()
            ann, bob = (server.player(name, "city", "chargen/quick") for name in ("Ann", "Bob"))
            bob.do("narrate The vault is shut.")
            ann.do("challenge Bob/stealth = The vault is open.")
            for player, line in ((bob, "bid all"), (ann, "bid all"), (ann, "ready"), (bob, "ready")):
                result = player.do(line)
            assert "Fact 5 is written" in result and "Your first conflict" in ann.do("help start")
            for path in ("conflicts/1/", "static/play.js"):
                urllib.request.urlopen(f"http://127.0.0.1:{server.port + 1}/{path}").close()
            print(result)
        finally:
            assert server.stop() == 0


if __name__ == "__main__":
    main(sys.argv[1])
