"""Writes this release's data folder for tests/releases/: `python -m tests.make_release VERSION`.

A release's folder is made once and never changed. Every later release must open it and finish its conflicts.
"""

import contextlib
import io
import re
import shutil
import sqlite3
import sys
import tempfile
import urllib.request
from pathlib import Path

from django.conf import settings
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image

from tests.e2e.harness import PASSWORD, Server

SCRIPT = """
admin: tune clock.speed = 0
admin: tune guard.newcomer = 0
admin: tune timer.step = 1w
admin: tune timer.support = 0s
admin: tune timer.objection = 1s
Bob: narrate The tram is late.
Bob: wait is written
let: tram = {fact}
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
admin: teleport Flo = The Falling Star
admin: teleport Gus = The Falling Star
Flo: scene room
Gus: scene room
Flo: narrate The tram came early.
Gus: cite Flo = {tram}
Meg: answer 1 = no
Flo: scene/start The Night of the Storm
Flo: scene/pace slow
Flo: scene/invite Gus
Gus: scene/join 1
Flo: npc/create Malone
Flo: pose bars the shutters.
Flo: npc Malone = counts the takings.
Flo: subject/add the tram = Number Nine
Flo: subject/watch the tram
Flo: channel/create Crew = For the job.
Flo: channel/private Crew
Flo: channel/invite Crew = Gus
Gus: channel/join Crew
Gus: +Crew Who has the key?
Flo: page Gus = Meet me at the docks.
Flo: timezone New York
Flo: event/create The Masque = tomorrow 20:00
Gus: event/join 1 = With a mask.
admin: bb/create rumours = Heard on the tram.
Flo: bb/post rumours = The barge/It sits low tonight.
Gus: bb/reply rumours/1 = Lower than ever.
Flo: finger/set hooks = Owes money.
Flo: finger/relation Gus = My brother.
Flo: notes Malone = Owes me a favour.
Flo: watch Gus
Flo: request A pier = Could we have one?
admin: request/reply 1 = Soon.
admin: token/give Flo = Brass Key/It opens the cellar.
admin: teleport The Falling Star
admin: dig Cellar = trapdoor, ladder
admin: teleport Cellar
admin: zone here = underground
admin: detail/set here/barrel = It is full of powder.
admin: opponent/add Guard = bruiser
admin: opponent/orders Guard = 2
admin: help/set curfew = Be home by ten.
admin: template/copy docker = bruiser
Flo: group/create The Night Shift = We keep the trams running.
Flo: group/invite Night Shift = Gus
Gus: group/join Night Shift
Flo: group/title Night Shift/Gus = Brakeman
Flo: scene room
Gus: scene room
Gus: plot/start The Lifeboat = The lifeboat is launched.
Flo: plot/watch {plot}
Gus: plot/draft The Rats = The rats take the docks.
Gus: narrate/secret The key is under the mat.
Gus: fact/tell {fact} = Flo
Flo: subject/desc the tram = It squeals on the bends.
Gus: subject/source the tram
Gus: subject/desc the tram = It squeals on the bends, and smells of ozone.
Flo: thank Gus
Hal: city
Hal: chargen/quick burglar
admin: roster/add Hal
Flo: block Troll
admin: mute Troll = 1w
admin: ban Troll = Harassment.
admin: ban/address 203.0.113.0/24 = Throwaway accounts.
admin: account/invite A friend
admin: tune game.approval = on
Zed: city
Zed: chargen/quick bruiser
Zed: apply A docker.
admin: approve/comment Zed = Which dock?
"""
CAST = {
    **dict.fromkeys(("Ann", "Bob", "Cy", "Di", "Flo", "Gus"), ("city", "chargen/quick bruiser")),
    "Troll": (),
    "Meg": ("office", "chargen/quick manager"),
    "Eve": ("office", "chargen/quick employee"),
    "Rob": ("chalk", "chargen/quick brawler"),
}


def upload_portrait(server, name):
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )
    Image.new("RGB", (40, 20), "teal").save(picture := io.BytesIO(), "PNG")
    picture.name = "me.png"
    picture.seek(0)
    for page, form in (("login", {"name": name, "password": PASSWORD}), ("profile", {"portrait": picture})):
        url = f"http://127.0.0.1:{server.port + 1}/{page}/"
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.open(url).read().decode())[1]
        body = encode_multipart(BOUNDARY, form | {"csrfmiddlewaretoken": token})
        browser.open(urllib.request.Request(url, body, {"Content-Type": MULTIPART_CONTENT})).close()


class Blanks(dict):
    """What goes in the script's braces: what a `let` line has named, or the latest id in the world's table of that name."""

    def __init__(self, server):
        self._path = server.data / "sayso.sqlite3"

    def __missing__(self, table):
        with contextlib.closing(sqlite3.connect(self._path)) as database:
            return database.execute(f"SELECT MAX(id) FROM world_{table}").fetchone()[0]


def main(version):
    settings.configure()  # for Django's form encoder
    target = Path(__file__).parent / "releases" / version
    if target.exists():
        sys.exit(f"{target} exists. If that version has not been released, remove it first.")
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            players = {"admin": server.login("admin")}
            for setting in ("limit.signups", "limit.commands"):
                players["admin"].do(f"tune {setting} = 0")
            players |= {name: server.player(name, *commands) for name, commands in CAST.items()}
            upload_portrait(server, "Flo")
            blanks = Blanks(server)
            for name, _, written in (each.partition(": ") for each in SCRIPT.strip().splitlines()):
                line = written.format_map(blanks)
                if name == "let":
                    blanks.update([line.split(" = ")])
                    continue
                player = players[name] = players.get(name) or server.player(name)
                print(f"{name}> {line}")
                print(player.expect(line[5:]) if line.startswith("wait ") else player.do(line))
        finally:
            server.stop()
        with contextlib.closing(sqlite3.connect(server.data / "sayso.sqlite3")) as database:
            database.execute("VACUUM")
        target.mkdir()
        shutil.copy(server.data / "sayso.sqlite3", target)


if __name__ == "__main__":
    main(sys.argv[1])
