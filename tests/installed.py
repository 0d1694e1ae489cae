"""Plays on an installed `sayso` and runs its subcommands, away from the checkout: `python -m tests.installed PATH`."""

import sys
import tempfile
import urllib.request

from tests.e2e.harness import ROOT, Server, run

WHILE_RUNNING = {
    ("--version",): "Sayso",
    ("check",): "Database: good",
    ("backup", "game.zip"): "Backed up",
    ("world", "export", "world.toml"): "Wrote",
    ("world", "check", "world.toml"): "The file is good",
    ("world", "check", ROOT / "world" / "starter.toml"): "The file is good",
    ("world", "check", ROOT / "world" / "liner.toml"): "The file is good",
    ("world", "import", ROOT / "world" / "starter.toml", "--dry-run"): "",
    ("password", "Ann"): "Ann's password is now",
}
WHILE_STOPPED = {
    ("restore", "game.zip", "--overwrite"): "Restored",
    ("world", "import", "world.toml"): "",
    ("shell", "-c", "from world.models import Fact; print(Fact.objects.last().text)"): "The vault is",
}


def run_subcommands(command, folder, *, while_running):
    env = {"PYTHONPATH": None, "SAYSO_DATA": f"{folder}/data"}
    for args, answer in (WHILE_RUNNING if while_running else WHILE_STOPPED).items():
        status, output = run(*args, command=[command], cwd=folder, env=env)
        assert status == 0 and answer in output, (args, output)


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
            assert "Fact 9 is written" in result and "Your first conflict" in ann.do("help start")
            for path in ("conflicts/1/", "static/play.js"):
                urllib.request.urlopen(f"http://127.0.0.1:{server.port + 1}/{path}").close()
            assert "Europe/Madrid" in ann.do("timezone Spain")
            run_subcommands(command, folder, while_running=True)
            print(result)
        finally:
            assert server.stop() == 0
        run_subcommands(command, folder, while_running=False)


if __name__ == "__main__":
    main(sys.argv[1])
