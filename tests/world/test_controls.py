"""Every verb that a player has, has a control in the browser."""

import pytest

from commands.manual import index
from game.refusal import Refusal
from game.registry import RULESETS
from game.screen import Hint
from server.web.client import verbs
from tests.crawl import logged_in
from world.core import actions
from world.core.app import app
from world.roleplay import drafts, scenes

BY_ACTION = {
    "about": "show_subject",
    "answer": "answer_question",
    "appeal": "deny_fact",
    "bb": "board_list",
    "channels": "channel_list",
    "cite": "cite",
    "events": "join_event",
    "fact": "objections",
    "facts": "search",
    "group": "show_group",
    "groups": "group_list",
    "hooks": "home",
    "invoke": "invoke_fact",
    "lookup": "search",
    "mail": "mailbox",
    "object": "objections",
    "page": "page_list",
    "plot": "show_plot",
    "plots": "plot_list",
    "promises": "promise_list",
    "pub": "read_channel",
    "questions": "read_question",
    "request": "file_request",
    "roster": "roster_list",
    "scene": "scene_details",
    "scenes": "open_scenes",
    "story": "read_story",
    "titles": "title_list",
    "veto": "veto",
    "withdraw": "take_back",
}
BY_PAGE = {
    "apply": "chargen/apply/",
    "block": "settings/",
    "chargen": "chargen/",
    "connect": "login/",
    "create": "signup/",
    "desc": "profile/",
    "email": "settings/",
    "forgot": "forgot/",
    "help": "help/",
    "invitation": "signup/",
    "password": "password/",
    "quit": "logout/",
    "subject": "subjects/",
    "timezone": "settings/",
    "unblock": "settings/",
    "verify": "conflicts/<int:key>/",
    "who": "",
}
EXCUSED = {
    "It is a way of writing in the main box, or an exit's button": "say pose emit ooc go",
    "The story and the panels always show what it would": "recap conflict odds time",
    "It sets up a terminal": "colour encoding screenreader spacing verbose width think",
    "It is for someone whom staff have handed a room to build in": "room detail",
    "The conflict panel offers it whenever it applies": "fight agree refuse concede extend pass replace",
}


def test_every_verb_has_a_control_or_is_excused(game, ann, bob):
    game.admin.does("token/give Ann = Key")
    ann.does("alts/new Mary", "npc/create Malone")
    eve = game.player("Eve", "office", "chargen/quick employee")
    offers = [
        each for player in (ann, eve) for each in verbs.MoreToDo().build(player.session.puppet.person).parts
    ]
    hints = [each.target for each in offers if isinstance(getattr(each, "target", None), Hint)]
    hints += [
        hint
        for rules in RULESETS.values()
        for _, hint in rules.starters({"Bob": ann.session.puppet.sheets.get("rocket")})
    ]
    covered = {each.command.split()[0].partition("/")[0] for each in hints}
    covered |= {verb.name for rules in RULESETS.values() for verb in rules.verbs}
    covered |= {verb for verb, name in BY_ACTION.items() if name in actions.by_name}
    covered |= {
        verb for verb, pattern in BY_PAGE.items() if any(each.pattern == pattern for each in app.routes)
    }
    covered |= set(" ".join(EXCUSED.values()).split())
    wanted = [each for each in index.commands() if index.is_for_everyone(each)]
    assert [each.key for each in wanted if covered.isdisjoint((each.key, *each.aliases))] == []


def test_the_settings_page_blocks_unblocks_and_sets_a_zone(game, ann, bob):
    site = logged_in("Ann")
    site.post("/settings/", {"do": "block", "name": "Bob"})
    assert bob.cannot("page Ann = Hello.") and "Unblock Bob" in site.get("/settings/").content.decode()
    site.post("/settings/", {"do": "unblock", "name": "Bob"})
    bob.does("page Ann = Hello.")
    site.post("/settings/", {"do": "zone", "zone": "Paris"})
    assert "Europe/Paris" in ann.does("timezone")


def test_one_device_does_not_replace_a_draft_that_it_has_not_seen(ann):
    ann.does("scene/start Tea")
    who, scene = ann.session.puppet.person, scenes.started(1)
    drafts.keep(who, scene, "A long pose.", over="")
    with pytest.raises(Refusal, match="newer draft"):
        drafts.keep(who, scene, "", over="")
    drafts.keep(who, scene, "A longer pose.", over="A long pose.")
    assert drafts.of(who, scene) == "A longer pose."
