"""One sheet, with what is needed to read it."""

from dataclasses import dataclass
from typing import Any

from game.ruleset import Ruleset
from game.sheet import Sheet, SheetSet


@dataclass(frozen=True)
class SheetView[S: Sheet]:
    rules: Ruleset[S, Any]
    related: SheetSet[S]
    """It and the sheets that it has dealings with, settled up to the present."""
    sheet: S
