"""The builders' language: `on <event> [if <condition>] then <effect>; <effect>`."""

from game.triggers import conditions, effects, events

__all__ = ["conditions", "effects", "events"]
