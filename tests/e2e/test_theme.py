"""A game that is started from another world file, and is that world's alone."""

import re
from urllib.request import urlopen

from tests.e2e.harness import ROOT, Server, run

LINER = ROOT / "world" / "liner.toml"
STARTERS_WORDS = re.compile(
    r"gantry|meridian|sergeant|\bpike\b|launch tower|police scanner|old revolver|grifter|bruiser|burglar|"
    r"\bcity\b|\bchalk\b|floor nine|falling star|dougal|mr pell|technological|intellectual|\bday 1\b",
    re.IGNORECASE,
)


def test_a_newcomer_follows_help_start_and_takes_the_guards_key_to_the_vault(tmp_path, databases):
    server = Server(tmp_path / "data", env=databases())
    status, output = run(
        "world", "import", LINER, "--data", server.data, env=server.env | {"SAYSO_ADMIN_PASSWORD": None}
    )
    assert status == 0 and "room strongroom" in output and "password" not in output
    try:
        eve, admin = server.start().player("Eve"), server.login("admin")
        steps = "".join(re.findall(r"Step \d+:.*\n(?: {3,}.*\n)*", eve.do("help start")))
        for step in re.findall(r"(?<!\w)'(.+?)'(?!\w)", " ".join(steps.split())):
            eve.do(step) if step != "home" else None
        assert eve.conflict["sparring"] and eve.conflict["winner"]
        assert "Tuesday 13 April 1926" in eve.do("time")
        for line in (
            "help",
            "help policy",
            "sheet",
            "chargen",
            "facts",
            "about the ship",
            "help challenge",
            "below",
        ):
            eve.do(line)

        assert "locked" in eve.do("vault")
        admin.do("sheet/set Eve/vigour = " + ", ".join("ABCDEFGHIJKL"))  # thirteen dice always beat two
        for line in ("challenge Bosun Crake/vigour = I lift him aside.", "bid all"):
            eve.do(line)
        assert "You now hold: Strongroom Key" in eve.do("ready")
        assert "The Strongroom" in eve.do("vault")

        shown_to_eve = re.sub(
            b"\xff\xfa.*?\xff\xf0", b"", eve.raw, flags=re.DOTALL
        )  # GMCP keeps the rules' own keys
        pages = [
            urlopen(f"http://127.0.0.1:{server.port + 1}/{path}").read()
            for path in ("", "facts/", "help/start/")
        ]
        assert STARTERS_WORDS.findall(b"".join([shown_to_eve, *pages]).decode("latin-1")) == []

        (changed := tmp_path / "changed.toml").write_text(
            LINER.read_text().replace("Jewel cases", "Hat boxes")
        )
        for flags, shown in ((["--dry-run"], "Jewel cases"), ([], "Hat boxes")):
            status, output = run("world", "import", *flags, changed, "--data", server.data, env=server.env)
            assert status == 0 and "room strongroom: description" in output and shown in eve.do("look")
            assert len(list(server.data.glob("backups/import-*"))) == (not flags)
    finally:
        server.stop()
    assert "Traceback" not in server.log()
