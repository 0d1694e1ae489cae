"""Sets of settings that suit a kind of game, each as `tune` takes it."""

_WEEKLY = {
    "rocket.appeal": "8d",
    "plot.pace": "6d",
    "plot.paced": "on",
    "story.recovery": "6d",
    "rocket.recovery.trait": "1d",
}
_ORIGINAL = {"story.invocations": "0", "plot.prizes": "0", "rocket.appeal": "0"}

PRESETS: dict[str, tuple[str, dict[str, str]]] = {
    "weekly": ("For players who meet once a week.", _WEEKLY),
    "original": ("The originals' dice, with no invocations, prize dice or second look.", _ORIGINAL),
    "default": ("Undoes either.", dict.fromkeys((*_WEEKLY, *_ORIGINAL), "")),
}
"""By name: what it is for, and its values. An empty value is the setting's default."""
