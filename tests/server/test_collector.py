import gc
import sys

from server.collector import FullCollections


def test_a_full_collection_waits_until_the_objects_have_doubled(monkeypatch):
    blocks, collected = [1000], []

    def collect():
        collected.append(blocks[0])
        blocks[0] = 1500

    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks[0])
    monkeypatch.setattr(gc, "collect", collect)
    full = FullCollections()
    for amount in (1900, 2100, 2900, 3100):
        blocks[0] = amount
        full.collect_if_doubled()
    assert collected == [2100, 3100]
