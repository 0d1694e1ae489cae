"""Channels."""

from world.channels import channels, managing
from world.models import Channel, ChannelLine


def test_a_channel_is_made_joined_and_talked_on_as_on_a_mush(ann, bob, cy):
    assert "plo <text>" in ann.does("@channel/add Plots")
    assert "means something else" in bob.cannot("addcom say=Plots")
    assert "not on Plots" in bob.cannot("chat Plots hello")
    bob.does("addcom pl=Plots")
    for line in ("pl Hi.", "plo Hi.", "+plots Hi.", "@chat Plot=Hi."):
        assert bob.does(line).strip() == '[Plots] Bob says, "Hi."'
    assert ann.read().count("[Plots]") == 4 and "Hi." not in cy.read()
    assert "Ann and Bob." in bob.does("pl who")
    assert bob.does("pl last 2").count("Hi.") == 2
    bob.does("pl off")
    ann.does("plo Unheard.")
    assert "Unheard" not in bob.read() and "pl/on" in bob.cannot("pl Hello?")
    bob.does("delcom pl")
    ann.does("channel/leave Plots")
    assert not Channel.objects.filter(name="Plots")


def test_private_and_staff_channels_reach_nobody_else(game, ann, bob):
    admin = game.admin
    ann.does("channel/create Crew", "channel/private Cr", "cre The key is under the mat.")
    admin.does("staff Mind the mat.")
    assert "mat" not in bob.read() + admin.does("pub") and "Crew" not in bob.does("channels")
    for line in ("channel/join Crew", "channel/recall Crew", "channel/who Crew", "channel/recall Staff"):
        assert "no channel" in bob.cannot(line)
    ann.does("channel/invite Crew = Bob")
    assert "under the mat" in bob.does("channel/join Crew", "cre")
    ann.does("channel/remove Crew = Bob", "channel/public Crew")
    assert "invitation" in bob.cannot("channel/join Crew") and "quiet" in ann.does("cre")
    assert "no invitation" in admin.does(
        "channel/private Vault", "channel/leave Vault", "channel/join Vault", "audit"
    )


def test_no_name_or_alias_passes_for_the_games_or_catches_a_stray_line(ann, bob):
    for name in ("OOC", "Page-to-Bob", "PubIic", "Staff_", "Chat", "Say"):
        assert "taken" in ann.cannot(f"channel/create {name}")
    for name, alias in (("She", "she2"), ("Bob", "bob2"), ("Rain", "rai"), ("Think", "thi2")):
        assert f"{alias} <text>" in ann.does(f"channel/create {name}")
    for line in ("she waves", "bob waves", "rain falls", "chat rain psst", "channel/alias Think = think"):
        ann.cannot(line)
    assert not ChannelLine.objects.exists()


def test_a_block_covers_lines_recall_and_invitations(ann, bob, cy):
    bob.does("block Ann")
    ann.does("pub Psst.", "channel/private Crew")
    assert "Psst" in cy.read() and "Psst" not in bob.read() + bob.does("pub")
    assert "block" in ann.cannot("channel/invite Crew = Bob")


def test_channels_and_their_lines_are_capped_and_old_lines_go(game, ann, bob, monkeypatch):
    monkeypatch.setattr(channels, "_MOST_LINES", 2)
    monkeypatch.setattr(managing, "_MOST_OWNED", 1)
    bob.does("pub Mine stays.")
    ann.does("pub First.", "pub Second.", "pub Third.", "channel/create Plots")
    assert "Mine stays" in ann.does("pub")
    assert "the most" in ann.cannot("channel/create More")
    game.wait("29d")
    assert "Second" in (recalled := ann.does("pub")) and "First" not in recalled
    game.wait("2d")
    assert not ChannelLine.objects.exists()
