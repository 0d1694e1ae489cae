"""A start that has a crowd to deal with tells the supervisor of its progress, and so is not taken for a hang."""

import evennia

from server.reports import PULSE
from server.service import GameService


def test_each_connection_that_is_taken_over_is_a_sign_of_life(ann, bob, capfd):
    capfd.readouterr()
    for each in (ann, bob):
        each.session.at_sync()
    assert capfd.readouterr().out.split() == [PULSE, PULSE]


def test_each_character_that_is_put_away_is_a_sign_of_life(ann, bob, capfd):
    evennia.SESSION_HANDLER.clear()
    capfd.readouterr()
    GameService._put_away_the_absent(evennia.EVENNIA_SERVER_SERVICE)
    assert capfd.readouterr().out.split() == [PULSE, PULSE]
