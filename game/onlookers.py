"""Bystanders whom a move cannot touch. What they may do is worked out once, and kept from move to move."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from game.sheet import Sheet

if TYPE_CHECKING:
    from game.moves import Option


@dataclass
class Onlooker[S: Sheet]:
    """It is shared between tables for as long as their sheet stays as it is, so nothing may change that sheet."""

    sheet: S | None
    grounds: object = None
    """All that `options` depended on, other than the sheet."""
    options: "dict[str, Option]" = field(default_factory=dict)
