"""Writes this release's data folder for tests/releases/: `python -m tests.make_release 0.1.0`.

A release's folder is made once and never changed. Every later release must open it and finish its conflicts.
"""

import contextlib
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

from tests.e2e.harness import Server

SCRIPT = """
admin: tune clock.speed = 0
admin: tune timer.step = 1w
admin: tune timer.support = 0s
admin: tune timer.objection = 1s
Bob: narrate The tram is late.
Bob: wait Fact 1 is written
admin: tune/reset timer.objection
admin: sheet/set Ann/stealth = A1, A2, A3, A4, A5, A6, A7, A8, A9, B1, B2, B3
Ann: heist Bob = Old Revolver
Ann: bid all
Bob: bid Knows the Alleys
Bob: ready
Ann: ready
Ann: spoils steal
Ann: mail Bob = Tonight/Bring the van.
Di: log/start The Vault
Di: narrate The vault is shut.
Ann: challenge Di/physical = The vault is open.
Di: bid Brawler
Cy: lend Ann = Old Revolver
Ann: bid Bob's Old Revolver, Cy's Old Revolver
admin: sheet/set Meg/productivity = 4
Meg: challenge Eve/productivity = The report is late.
Eve: ready
Meg: ready
Meg: offer 1 = You work the weekend.
Rob: try Lift the ram.
Rob: drink
"""
CAST = {
    **dict.fromkeys(("Ann", "Bob", "Cy", "Di"), ("city", "chargen/quick bruiser")),
    "Meg": ("office", "chargen/quick manager"),
    "Eve": ("office", "chargen/quick employee"),
    "Rob": ("chalk", "chargen/quick brawler"),
}


def main(version):
    target = Path(__file__).parent / "releases" / version
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            players = {name: server.player(name, *commands) for name, commands in CAST.items()} | {
                "admin": server.login("admin")
            }
            for name, _, line in (each.partition(": ") for each in SCRIPT.strip().splitlines()):
                print(players[name].expect(line[5:]) if line.startswith("wait ") else players[name].do(line))
        finally:
            server.stop()
        with contextlib.closing(sqlite3.connect(server.data / "sayso.sqlite3")) as database:
            database.execute("VACUUM")
        shutil.copy(server.data / "sayso.sqlite3", target)


if __name__ == "__main__":
    main(sys.argv[1])
