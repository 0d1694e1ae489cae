"""One player's volume never pushes out, or shuts out, another's words."""

import pytest

from world.characters import tokens
from world.models import ChannelMember, Member, NpcShare, Utterance
from world.roleplay import corrections, membership, npcs, speech, transcript
from world.stage import notify


def test_waiting_notices_are_capped_by_sender_and_a_loss_is_told(game, ann, bob, cy, monkeypatch):
    monkeypatch.setattr(notify, "_MOST_KEPT", 2)
    ann.leave()
    cy.does("channel/private Crew", "channel/invite Crew = Ann")
    bob.does("npc/create Moth", *["npc/share Moth = Ann", "npc/unshare Moth = Ann"] * 5)
    greeting = game.login("Ann").greeting
    assert "channel Crew" in greeting and "3 older notices" in greeting


def test_invitations_and_shares_are_capped_by_sender_and_a_block_clears_them(ann, bob, cy, monkeypatch):
    monkeypatch.setattr(membership, "_MOST_INVITATIONS_FROM_ONE", 1)
    monkeypatch.setattr(npcs, "_MOST_BORROWED_FROM_ONE", 1)
    bob.does("npc/create Moth", "npc/create Wasp", "npc/share Moth = Ann")
    assert "You lend Ann" in bob.cannot("npc/share Wasp = Ann")
    bob.does("channel/private Crew", "channel/invite Crew = Ann")
    bob.does("scene/start One", "scene/invite Ann", "scene/start Two")
    assert "invitations of yours" in bob.cannot("scene/invite Ann")
    cy.does("scene/start Three", "scene/invite Ann", "npc/create Newt", "npc/share Newt = Ann")
    ann.does("block Bob")
    assert Member.objects.get(character=ann.id).scene.title == "Three"
    assert NpcShare.objects.get().npc.name == "Newt"
    assert not ChannelMember.objects.filter(character=ann.id).exists()


def test_one_giver_cannot_fill_anothers_hands(game, ann, bob, cy, monkeypatch):
    monkeypatch.setattr(tokens, "_MOST_FROM_ONE", 1)
    game.admin.does("token/give Bob = Pebble", "token/give Bob = Twig", "token/give Cy = Key")
    bob.does("give Ann = Pebble")
    assert "from you" in bob.cannot("give Ann = Twig")
    cy.does("give Ann = Key")


def test_posing_on_closes_no_pose_to_objection(game, ann, bob, monkeypatch):
    monkeypatch.setattr(speech, "MOST_OPEN_POSES", 4)
    monkeypatch.setattr(speech, "_POSES_BETWEEN_COUNTS", 1)
    ann.does("pose takes the crown.")
    first = Utterance.objects.latest("id").pk
    ann.does(*["pose hums."] * 3)
    assert "open to objection" in ann.cannot("pose hums.")
    bob.does(f"challenge #{first}/social = No.", "concede")
    game.wait("31m")
    ann.does("pose hums.")


def test_others_lines_do_not_put_ones_own_out_of_reach(ann, bob, monkeypatch):
    monkeypatch.setattr(corrections, "_WITHIN_REACH", 2)
    ann.does("pose wavs.")
    bob.does(*["say Hum."] * 3)
    assert "waves" in ann.does("pose/edit wavs = waves")


def test_a_full_scene_allows_corrections_conflicts_and_an_end(ann, bob, monkeypatch):
    ann.does("scene/start Vault", "scene/invite Bob")
    bob.does("scene/join 1", "narrate The vault is shut.")
    ann.does("narrate It rains.", "pose wavs.")
    monkeypatch.setattr(transcript, "MOST_LINES", 1)
    assert "Start another" in ann.cannot("say More.")
    ann.does("pose/edit wavs = waves", "pose/edit waves = bows", "pose/undo", "withdraw")
    assert Utterance.objects.filter(kind="fix").count() == 2
    ann.does("challenge Bob/physical = The vault is open.")
    bob.does("agree")
    ann.does("bid Climber")
    bob.does("concede")
    ann.does("scene/end")


@pytest.mark.parametrize(
    "line",
    [
        "page Bob = Hi.",
        "mail Bob = Hi/There.",
        "scene/invite Bob",
        "npc/share Moth = Bob",
        "channel/invite Crew = Bob",
        "block Bob",
        "watch Bob",
        "report Bob = Rude.",
        "role Bob = builder",
        "ban Bob = Rude.",
        "mute Bob = 1h",
        "purge Bob = Rude.",
        "rename Bob = Rob",
        "token/give Bob = Key",
        "share Gantry = Bob",
    ],
)
def test_part_of_a_name_never_reaches_someone_offline(game, line):
    game.player("Bobbington").leave()
    game.admin.does("npc/create Moth", "channel/private Crew", "scene/start Vault")
    assert "For Bobbington, give the whole name" in game.admin.cannot(line)
    assert "Bobbington" in game.admin.does("finger Bob")


def test_edits_take_whole_words_first_and_ask_when_unclear(ann):
    assert "hands over a sword" in ann.does(":hands over an sword.", ":stands.", "pose/edit an = a")
    ann.does(":works for hours.")
    assert "2 times" in ann.cannot("pose/edit or = er")
    ann.does("bb/post plots = Loot/Hands on an sword, and the the rest.")
    assert "Hands on a sword" in ann.does("bb/edit plots/1 = an/a")
    assert "2 times" in ann.cannot("bb/edit plots/1 = the/all")
