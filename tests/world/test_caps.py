"""One player's volume never pushes out, or shuts out, another's words."""

import pytest

from world.boards import boards
from world.characters import tokens
from world.mail import mail
from world.models import ChannelMember, Letter, Member, NpcShare, Request, Utterance
from world.pages import pages
from world.requests import requests
from world.roleplay import corrections, membership, npcs, speech, transcript
from world.stage import notify


def test_a_flood_of_pages_hides_neither_a_threat_nor_a_friends_page(game, ann, bob, cy, monkeypatch):
    monkeypatch.setattr(pages, "_MOST_KEPT", 30)
    monkeypatch.setattr(pages, "_MOST_UNANSWERED", 25)
    cy.does("page Ann = Tea later?")
    bob.does("page Ann = A threat.", *(f"page Ann = Harmless {n}." for n in range(24)))
    assert "has not answered" in bob.cannot("page Ann = More.")
    ann.does("report Bob = Look.")
    assert "A threat." in game.admin.does("request 1")
    ann.does("page Bob = Stop.")
    bob.does(*(f"page Ann = Again {n}." for n in range(10)))
    assert "Tea later?" in ann.does("page/recall Cy")


def test_waiting_pages_are_capped_by_sender(game, ann, bob, cy, monkeypatch):
    monkeypatch.setattr(pages, "_MOST_WAITING_FROM_ONE", 1)
    ann.leave()
    bob.does("page Ann = One.")
    assert "pages of yours" in bob.cannot("page Ann = Two.")
    cy.does("page Ann = Mine.")
    assert "Mine." in game.login("Ann").greeting


def test_letters_are_capped_by_account_and_deleted_in_bulk(ann, bob, cy, monkeypatch):
    monkeypatch.setattr(mail, "_MOST_FROM_ONE", 4)
    bob.does(*["mail Ann = Spam/Spam."] * 4)
    bob.does("alts/new Rob", "switch Rob")
    assert "4 of your letters" in bob.cannot("mail Ann = Spam/Spam.")
    cy.does("mail Ann = Tea/Later?")
    assert "Deleted 2 letters" in ann.does("mail/delete 1 - 2, 9")
    assert "number of the letter" in ann.cannot("mail/delete 3, x")
    assert "no such letters" in ann.cannot("mail/delete from Bo")
    assert "no such letters" in ann.cannot("mail/delete from")
    assert "no such letters" in cy.cannot("mail/delete all")
    assert "Deleted 2 letters" in ann.does("mail/delete from bob")
    assert Letter.objects.get().subject == "Tea"


def test_a_sent_letter_goes_only_when_its_sender_deletes_it(ann, bob, monkeypatch):
    monkeypatch.setattr(mail, "_MOST_SENT", 2)
    ann.does("mail Bob = First/1", "mail Bob = Second/2")
    assert "mail/delete sent" in ann.cannot("mail Bob = Third/3")
    assert "no such letters" in bob.cannot("mail/delete sent all")
    ann.does("mail/delete sent 2", "mail Bob = Third/3")
    assert "First" in ann.does("mail/sent") and "Second" in bob.does("mail")


def test_an_author_can_neither_push_out_nor_shut_out_what_staff_write(game, ann, monkeypatch):
    monkeypatch.setattr(requests, "_MOST_CLOSED", 1)
    monkeypatch.setattr(requests, "_MOST_NOTES", 2)
    ann.does("request One = 1", "request/reply 1 = More.")
    assert "full" in ann.cannot("request/reply 1 = Yet more.")
    game.admin.does("request/reply 1 = A warning.")
    ann.does("request/close 1", "request Two = 2", "request/close 2", "request Three = 3", "request/close 3")
    assert "Request 2, which you closed" in ann.does("request Four = 4")
    assert sorted(Request.objects.values_list("pk", flat=True)) == [1, 3, 4]


def test_a_flood_of_posts_leaves_room_for_others_and_theirs_unread(ann, bob, cy, monkeypatch):
    monkeypatch.setattr(boards, "_NEWS", 2)
    monkeypatch.setattr(boards, "_MOST_REPLIES_FROM_ONE", 2)
    monkeypatch.setattr(boards, "_MOST_POSTS_FROM_ONE", 3)
    cy.does("bb/post plots = Heist/At eight.")
    bob.does("bb/reply plots/1 = Spam.", "bb/reply plots/1 = Spam.")
    assert "2 replies" in bob.cannot("bb/reply plots/1 = Spam.")
    bob.does("bb/post plots = Spam/Spam.")
    assert "3 posts" in bob.cannot("bb/post plots = Spam/Spam.")
    assert "At eight." in ann.does("bb/next")
    ann.does("bb/reply plots/1 = Count me in.")
    bob.does("bb/edit plots/4 = Spam/Ham", "bb/remove plots/4")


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
