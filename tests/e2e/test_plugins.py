"""Plugins, settings and the shell, on a real server."""

import json
import urllib.request

from server import __version__
from tests.e2e.harness import ROOT, run
from tests.plugins.guide import FILES, write

PACKAGE = {
    "their_package.py": "def register(app):\n    app.help('theirs', 'From a package of their own.')\n",
    "theirs-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: theirs\nVersion: 1\n",
    "theirs-1.dist-info/entry_points.txt": "[sayso.plugins]\ntheirs = their_package\n",
}


def test_plugins_and_settings_load_and_a_ruleset_can_be_taken_away(own_server, tmp_path):
    server = own_server()
    write(server.data, FILES)
    write(tmp_path, PACKAGE)
    server.env["PYTHONPATH"] = f"{ROOT}:{tmp_path}"
    admin = server.start().login("admin")
    assert "From a package of their own." in admin.do("help theirs")
    with urllib.request.urlopen(f"http://127.0.0.1:{server.port + 1}/census/") as page:
        assert json.load(page) == {"online": 1} and page.headers["X-Frame-Options"] == "DENY"
    admin.do("city")
    admin.do("ruleset here = wrestle")
    ann, _ = (server.player(name, "city", "chargen/quick") for name in ("Ann", "Bob"))
    assert "They lock hands" in ann.do("grip Bob")

    code = "from world.stage import rooms; from world.characters import lookup\n"
    code += "print(rooms.lookup(lookup.find('Ann').id).sheets.get('wrestle').muscle)"
    assert run("shell", "--data", server.data, "-c", code, env=server.env) == (0, "3\n")

    (tmp_path / "ring.toml").write_text('[rooms.ring]\nname = "Ring"\nruleset = "wrestle"\n')
    assert run("world", "check", tmp_path / "ring.toml", "--data", server.data, env=server.env)[0] == 0

    (server.data / "plugins" / "wrestling.py").unlink()
    admin.send("reload")
    ann.expect("no longer plays wrestle")
    assert "cancelled" in ann.do("history") and "Traceback" not in server.log()


def test_a_faulty_plugin_or_settings_file_stops_the_start_with_its_line(own_server):
    server = own_server()
    for path, named in (
        ("plugins/faulty.py", "The plugin 'faulty'"),
        ("server/conf/settings.py", "The settings in"),
    ):
        write(server.data, {path: "x = 1\ny = x / 0\n"})
        status, output = run("--data", server.data, "--port", server.port, env=server.env)
        assert status == 1 and named in output and "Traceback" not in output
        assert f"{server.data / path} line 2: ZeroDivisionError" in output


def test_the_version():
    assert run("--version") == (0, f"Sayso {__version__}\n")
