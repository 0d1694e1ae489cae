"""Boards."""

from world.boards import boards


def test_boards_have_replies_and_edits_and_staff_add_their_own(game, ann, bob, cy):
    ann.cannot("bb/create secrets = Ours.")
    game.admin.does("bb/create secrets = Ours.", "bb/access secrets = staff", "bbpost secrets/Plan=Psst.")
    assert "secrets" not in ann.read() + ann.does("bb") + ann.does("+bbscan") + ann.does("bb/next")
    ann.cannot("bb secrets/1")
    ann.does("+bbpost plots/Heist=At eight.", "+bbedit plots/2=eight/nine")
    assert "1 on plots" in bob.does("+bbscan") and "At nine." in bob.does("+bbread plots/u")
    assert "only your own" in bob.cannot("bb/edit plots/2 = Off.")
    bob.does("+bbreply plots/2=Count me in.")
    assert "Count me in." not in cy.does("block Bob", "block Ann", "bb plots/2")
    assert "block" in cy.cannot("bb/reply plots/2 = Boo.")
    shown = ann.does("bb/remove plots/2", "bb plots/2")
    assert "Count me in." in shown and "At nine" not in shown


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
