"""The season's bots, on which the manual's figures rest."""

import pytest

from benchmarks import season


def test_a_season_is_the_same_for_the_same_seed_and_invocations_level_it():
    (with_them, *_), _ = season.summed(season.WEEKLY, 2)
    assert season.summed(season.WEEKLY, 2)[0][0] == with_them
    rates = season.rates_for("weekly", **{"story.invocations": "0"})
    without = season.Season(season.WEEKLY, rates, 0)
    without.play()
    uneven = [each.prospect.favourite >= 0.85 for each in without.arena.conflicts if each.resisting.is_player]
    assert sum(uneven) / len(uneven) > with_them.share


@pytest.mark.slow
@pytest.mark.parametrize("community", [season.WEEKLY, season.DAILY], ids=lambda each: each.preset)
def test_the_defaults_meet_their_aims(community):
    (lopsided, newcomer, weeks, _, averted), takings = season.summed(
        community, 20 if community is season.WEEKLY else 5
    )
    assert lopsided.share < 0.5 and newcomer.share >= 1 / 3 and 0.25 <= averted.share <= 0.75
    assert weeks.share > 0.98 and takings
