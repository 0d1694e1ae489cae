"""Making a character on the site, and not losing one that was built by hand."""

import pytest
from django.test import Client

from game import creation
from game.registry import RULESETS
from game.ruleset import Ruleset
from tests.stage import PASSWORD
from world.characters.sheets import SheetHandler
from world.core.settings import rates
from world.models import ApplicationComment


@pytest.fixture
def browse(game):
    def browse(name):
        web = Client(headers={"host": "localhost"})
        web.post("/login/", {"name": name, "password": PASSWORD})
        return web

    return browse


def filled(page):
    """What a browser would send of the form on a page."""
    return {
        f"{part}:{row['question'].field}": [getattr(each, part) for each in row["entries"]]
        for row in page.context["rows"]
        for part in ("text", "kind")
    }


def test_every_template_goes_through_the_form_unchanged(game, browse):
    ann, web = game.player("Ann"), browse("Ann")
    for rules in RULESETS.values():
        listing = web.get(f"/chargen/?ruleset={rules.name}").text
        for name, template in rules.templates.items():
            assert f"Start from {name}" in listing
            address = f"/chargen/sheet/?ruleset={rules.name}&template={name}"
            page = web.get(address)
            assert all(each.is_met for each in page.context["review"].budget)
            assert web.post(address, filled(page)).url == "/play/"
            assert not creation.is_own_work(rules, SheetHandler(ann.id).get(rules), [template], rates())


def test_a_ruleset_that_describes_no_form_gets_a_box_for_each_field(game, browse, monkeypatch):
    rules = RULESETS["feegle"]
    for method in ("questions", "answers"):
        monkeypatch.setattr(type(rules), method, getattr(Ruleset, method))
    rob, web = game.player("Rob", "chalk", "chargen/quick", "chargen/quick"), browse("Rob")
    page = web.get(address := "/chargen/sheet/?template=piper")
    assert "For example: Stealing livestock" in page.text and 'value="Terrible poetry"' in page.text
    web.post(address, filled(page) | {"text:descriptor": "Soggy"})
    assert rob.sheet["descriptor"] == "Soggy"
    assert "matches no template" in rob.cannot("chargen/quick")


def test_a_refused_form_comes_back_whole_with_each_problem_beside_its_field(game, browse):
    ann, web = game.player("Ann"), browse("Ann")
    form = filled(web.get("/chargen/sheet/?template=burglar"))
    form |= {"text:physical": ["<b>Quick</b>", "Tall, dark"], "text:social": ["Van (equipment)"]}
    page = web.post("/chargen/sheet/", form)
    assert "&lt;b&gt;Quick" in page.text and 'value="Tall, dark"' in page.text
    review = web.post("/chargen/review/", form).json()
    assert list(review["problems"]) == ["physical", "social"]
    assert review["problems"] == {row["question"].field: row["problem"] for row in page.context["rows"][:2]}
    assert review["budget"][0] == {"label": "Traits", "text": "13 of 17", "is_met": False, "field": ""}
    assert SheetHandler(ann.id).rulesets() == []


def test_the_form_is_only_for_ones_own_characters_and_sheets_that_can_be_redone(game, browse):
    ann = game.player("Ann", "city", "chargen/quick", "alts/new Annie")
    bob, web = game.player("Bob"), browse("Ann")
    assert Client(headers={"host": "localhost"}).get("/chargen/").url.startswith("/login/")
    form = filled(web.get("/chargen/sheet/?template=hacker"))
    assert web.post("/chargen/sheet/?character=Bob", form).status_code == 404
    assert web.get("/chargen/?ruleset=chess").status_code == 404
    assert web.post("/chargen/sheet/?character=Annie", form).url == "/play/"
    with SheetHandler(ann.id).edit("rocket") as sheet:
        sheet.played = True
    assert "so it stands" in web.get("/chargen/sheet/", follow=True).text
    assert "so it stands" in web.post("/chargen/sheet/", form).text
    assert SheetHandler(bob.id).rulesets() == []


def test_with_approval_on_the_form_leads_to_one_application(game, browse):
    game.admin.does("tune game.approval = on")
    game.player("Ann")
    web = browse("Ann")
    address = web.post("/chargen/sheet/", filled(web.get("/chargen/sheet/?template=hacker"))).url
    assert "Say a word" in web.post(address, {"text": " "}).text
    for _ in range(2):
        assert web.post(address, {"text": "A hacker.\r\nTired."}).url == "/play/"
    assert [each.text for each in ApplicationComment.objects.all()] == ["A hacker.\nTired."]


def test_a_ready_made_sheet_replaces_ones_own_work_only_when_told_to(game):
    ann = game.player("Ann", "city", "chargen/quick", "chargen/template hacker", "chargen/quick burglar")
    ann.does("chargen/set physical = Spry, Tall, Rope (gear)")
    assert "draft matches no template" in ann.cannot("chargen/quick")
    ann.does("chargen/done")
    assert "chargen/replace hacker" in ann.cannot("chargen/quick hacker")
    assert "Spry" in ann.does("sheet")
    assert "Code Poet" in ann.does("chargen/replace hacker")


def test_equipment_of_no_kind_is_not_taken_as_a_plain_trait(game):
    ann = game.player("Ann", "city")
    for typed in ("Lockpicks (equipment)", "Lockpicks [Tools]", "Lockpicks (gear"):
        assert "as in 'Lockpicks (gear)'" in ann.cannot(f"chargen/set stealth = Quiet, {typed}")
    assert "Pilot (retired), Van (gear)" in ann.does("chargen/set mechanical = Pilot (retired), Van (gear)")
