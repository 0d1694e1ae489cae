import pytest

from tests.e2e.harness import ROOT, Server, run


def test_a_builder_scripts_a_vault_whose_alarm_changes_a_later_heist_across_a_restart(own_server):
    server = own_server().start()
    bea, ann, bob = (server.player(name, "city", "chargen/quick bruiser") for name in ("Bea", "Ann", "Bob"))
    admin = server.login("admin")
    for line in (
        "role Bea = builder",
        "share Gantry Square = Bea",
        "sheet/set Bob/stealth = " + ", ".join("ABCDEFGHIJKL"),
    ):
        admin.do(line)
    bea.do("dig/teleport Strongroom = strongroom, out")
    bea.do(
        'trigger/add here = on challenge if attribute is stealth and flag alarm then bonus resisting 1 "Floodlights"'
    )
    bea.do(
        'trigger/add here = on resolve if kind is heist and winner is resisting then emit "Sirens wail."; '
        'set alarm for 2h; after 1h emit "Still wailing."'
    )
    bea.do("out")
    for each in (ann, bob):
        each.do("strongroom")
    ann.do("heist Bob = Old Revolver")
    assert [side["dice"] for side in ann.conflict["sides"]] == [1, 1]
    bob.do("bid all")  # thirteen dice always beat two
    ann.do("bid Knows the Alleys")
    ann.do("ready")
    assert "Sirens wail." in bob.do("ready")

    server.stop()
    server.start()
    ann, bob = server.login("Ann"), server.login("Bob")
    assert "Floodlights" in ann.do("heist Bob = Old Revolver")
    assert [side["dice"] for side in ann.conflict["sides"]] == [1, 2]
    server.login("admin").do("clock/advance 1h")
    bob.expect("Still wailing.")


def test_a_world_is_exported_beside_a_running_game_and_starts_another(server, tmp_path):
    first, second = tmp_path / "first.toml", tmp_path / "second.toml"
    assert run("world", "export", first, "--data", server.data, env=server.env)[0] == 0
    status, output = run("world", "import", first, "--data", server.data, env=server.env)
    assert status == 0 and "Nothing changed" in output

    first.write_text(first.read_text().replace("The Lobby", "The Porch"))
    own = Server(tmp_path / "own")
    assert run("--data", own.data, "world", "import", first)[0] == 0
    second.write_text("Notes by hand.")
    run("world", "export", second, "--data", own.data)
    assert second.read_text() == first.read_text()
    assert (tmp_path / "second.toml.1").read_text() == "Notes by hand."


@pytest.mark.parametrize("name", ["starter", "liner"])
def test_check_passes_the_shipped_worlds_with_no_game(name, tmp_path):
    status, output = run("world", "check", ROOT / "world" / f"{name}.toml", "--data", tmp_path / "none")
    assert status == 0 and output.startswith("The file is good") and not (tmp_path / "none").exists(), output


def test_check_names_the_place_and_the_cause(tmp_path):
    (tmp_path / "bad.toml").write_text(
        '[rooms.a]\nname = "A"\ntriggers = [\'on command "knock" then sett x\']'
    )
    status, output = run("world", "check", tmp_path / "bad.toml")
    assert status == 1 and "rooms.a.triggers[1]" in output and "Traceback" not in output
