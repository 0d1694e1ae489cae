"""Whatever a player can write obeys mutes, the daily limit, blocks, purges, erasure and private scenes."""

import pytest

from benchmarks import sampling
from tests.texts import columns
from tests.texts.probing import Prober

NO_SAMPLE_WRITES = {
    "portrait",
    "subject's picture",
    "title",
    "lost claim",
    "name in a line",
    "member",
    "player in a log",
    "question",
}
"""A picture holds no word, and the rest hold words that were first stored as another kind."""


@pytest.mark.slow
def test_every_sample_with_a_marker_word_in_it_obeys_every_rule(game, monkeypatch):
    aged = sampling.prepare(scale=0.002)
    aged.grow(1)
    monkeypatch.setattr(sampling, "Run", Prober)
    run = sampling.sample(aged, online=0)
    assert not run.faults + run.failures, "\n".join(run.faults + run.failures)
    declared = columns.declared()
    written = {declared[name].name for _, stored in run.tried for name in stored if name in declared}
    assert {kind.name for kind in declared.values()} - written <= NO_SAMPLE_WRITES
