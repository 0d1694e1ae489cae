import re

import pytest
from django.test import Client
from django.utils.html import escape

from tests.stage import PASSWORD
from world.models import Trigger
from world.theme import help_pages

GOOD = 'on enter then tell actor "<b>Hi</b>"'


@pytest.fixture
def visit(game):
    def visit(name):
        web = Client(headers={"host": "localhost"})
        web.post("/login/", {"name": name, "password": PASSWORD})

        def go(path, **form):
            with game.committing():
                return web.post(path, form, follow=True) if form else web.get(path, follow=True)

        return go

    return visit


@pytest.fixture
def bea(game):
    bea = game.player("Bea")
    game.admin.does("role Bea = builder")
    bea.does("dig/teleport Den")
    return bea


def test_each_page_is_only_for_those_whose_commands_it_stands_for(game, visit, bea):
    game.player("Ann")
    ann, builder, staff, stranger = map(visit, ("Ann", "Bea", "admin", "Nobody"))
    den = f"/build/{bea.session.puppet.location.id}/"
    building = ["/build/", "/build/?q=%00&page=x&zone=%00", den, f"{den}check/"]
    others = ["approval/", f"approval/{bea.id}/", "help/", "help/edit/?topic=%00/", "help/preview/"]
    for path in (*building, *(f"/staff/{each}" for each in others)):
        statuses = [each(path, nonsense="x").status_code for each in (ann, builder, staff)]
        assert statuses == [403, 200 if path in building else 403, 200], path
        assert "Come in" in stranger(path).text
    lobby = f"/build/{game.admin.session.puppet.location.id}/"
    assert 'href="/build/"' in builder("/").text and 'href="/build/"' not in ann("/").text
    assert builder(lobby, source=GOOD).status_code == 403 and lobby not in builder("/build/").text
    assert "not yours" in builder(f"{lobby}check/", source=GOOD).text
    assert {staff(f"/build/{each}/").status_code for each in (bea.id, "9" * 30)} == {404}


def test_a_builder_writes_triggers_with_the_commands_checks_and_audit(game, visit, bea):
    web, room = visit("Bea"), bea.session.puppet.location.id
    den = f"/build/{room}/"
    checked = web(f"{den}check/", source=' on enter\r\nthen tel actor "<b>"').text
    assert "At character 15" in checked and "then <mark>tel</mark> actor &quot;&lt;b&gt;" in checked
    assert "understands" in web(f"{den}check/", source=GOOD).text
    assert "on entr then</textarea>" in web(den, source="on entr then").text
    assert not Trigger.objects.filter(room=room).exists()

    assert escape(GOOD) in web(den, source=GOOD).text and GOOD in bea.does("trigger/list")
    newer = 'on leave then tell actor "Bye."'
    assert web(den, number=1, was=GOOD, source=newer).redirect_chain == [(f"{den}#trigger-1", 302)]
    assert "meanwhile changed" in web(den, number=1, was=GOOD, source=GOOD, action="remove").text
    assert "Save that first" in web(den, number=1, was=newer, source=GOOD, action="off").text
    assert "Switch on" in web(den, number=1, was=newer, source=newer, action="off").text
    assert "is removed" in web(den, number=1, was=newer, action="remove").text
    assert "my words</textarea>" in web(den, number=1, was=newer, source="my words").text
    history = bea.does("trigger/history 1")
    assert all(each in history for each in ("added", "edited", "switched off", "removed"))

    game.admin.does(f"zone #{room} = keep", "zone here = keep")
    assert den in web("/build/?zone=keep").text and den not in web("/build/?q=attic").text
    assert "not yours to change" in web(den, source='on enter in zone then tell actor "Hi."').text


def test_staff_answer_an_application(game, visit):
    game.admin.does("tune game.approval = on")
    ann = game.player("Ann", "city", "chargen/quick burglar", "apply I am <i>new</i>.")
    web, page = visit("admin"), f"/staff/approval/{ann.id}/"
    assert "1 character is waiting" in web("/staff/").text and page in web("/staff/approval/").text
    assert all(each in web(page).text for each in ("Climber", escape("<i>new</i>")))
    assert "Write what you want" in web(page, action="return").text
    assert "Waiting for staff" in web(page, action="comment", text="Why?").text and "Why?" in ann.read()
    assert "Handed back" in web(page, action="return", text="Say more.").text
    assert "Nobody is waiting" in web(page, action="approve").text
    assert "can play in full" in ann.does("apply")
    assert all(each in web(page, text="Too late.").text for each in ("approved already", "Too late."))


def test_staff_write_help_and_never_replace_what_they_have_not_seen(game, visit):
    web, new = visit("admin"), "/staff/help/edit/"
    shown = web("/staff/help/preview/", text="# Hats\r\n<script>x</script> [More](rules.md)").text
    assert '<h1 id="hats">Hats</h1>' in shown and "<script>" not in shown and 'href="/help/rules/"' in shown
    blank = web(new).context["version"]
    assert "Wear one.</textarea>" in web(new, version=blank, topic="two words", text="Wear one.").text
    saved = web(new, version=blank, topic="Hats", text="Wear one.\r\n\r\n100%real")
    assert help_pages.texts() == {"hats": "Wear one.\n\n100%real"} and "Wear one." in game.admin.does(
        "help hats"
    )
    assert "Nothing is done" in web(new, version=blank, topic="hats", text="No.").text
    gone = web(f"{new}?topic=hats", version=saved.context["version"], action="remove", text="Wear one.")
    assert "Wear one.</textarea>" in gone.text and not help_pages.texts()
    assert "built in" in web(f"{new}?topic=rules").text


def test_only_the_latest_answer_waits_to_be_shown_and_it_is_shown_once(game):
    web = Client(headers={"host": "localhost"})
    web.post("/login/", {"name": "admin", "password": PASSWORD})
    with game.committing():
        for speed in (8, 9):
            web.post("/staff/", {"name": "clock.speed", "value": speed})
    assert "is now 9" in web.get("/staff/").text
    assert "is now" not in web.get("/staff/").text


def test_a_setting_is_answered_beside_its_form(visit):
    web = visit("admin")
    saved = web("/staff/", name="clock.speed", value="9")
    assert saved.redirect_chain == [("/staff/#clock.speed", 302)]
    assert "is now 9" in re.search(r'id="clock.speed".*?</form>', saved.text, re.DOTALL)[0]
    assert "Give a value" in web("/staff/", name="game.name").text
    assert 'role="alert"' in web("/staff/", other="x").text
