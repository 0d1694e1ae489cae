"""Requests to staff."""

from world.models import Request
from world.requests import requests


def test_staff_assign_and_annotate_requests_in_private_and_closed_ones_are_capped(game, ann, monkeypatch):
    admin = game.admin
    ann.does("request Pier = Please?")
    assert "staff alone" in admin.cannot("+job/add 1=Never.")
    admin.does("+job/claim 1", "request/note 1 = Never.")
    assert "Never." in admin.does("request 1") and "Pier" in admin.does("request/mine")
    assert "Never." not in ann.read() + ann.does("request 1")
    ann.cannot("request/note 1 = Mine.")
    monkeypatch.setattr(requests, "_MOST_CLOSED", 1)
    ann.does("request Two = 2", "request/close 2", "request Three = 3", "request/close 3", "request Four = 4")
    assert sorted(Request.objects.values_list("pk", flat=True)) == [1, 3, 4]


def test_an_author_can_neither_push_out_nor_shut_out_what_staff_write(game, ann, monkeypatch):
    monkeypatch.setattr(requests, "_MOST_CLOSED", 1)
    monkeypatch.setattr(requests, "_MOST_NOTES", 2)
    ann.does("request One = 1", "request/reply 1 = More.")
    assert "full" in ann.cannot("request/reply 1 = Yet more.")
    game.admin.does("request/reply 1 = A warning.")
    ann.does("request/close 1", "request Two = 2", "request/close 2", "request Three = 3", "request/close 3")
    assert "Request 2, which you closed" in ann.does("request Four = 4")
    assert sorted(Request.objects.values_list("pk", flat=True)) == [1, 3, 4]
