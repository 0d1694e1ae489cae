"""Evennia's and Twisted's singletons. Both are filled in at run time, so their declared types mislead."""

from typing import Any

import evennia
from twisted.internet import reactor as _reactor

running: Any = evennia
reactor: Any = _reactor
