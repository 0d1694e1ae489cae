"""The lines of story with which the house tells a consequence."""

_LINES = {
    "drink": (
        "{name} lands head first in a churn that has not held milk for some time.",
        "Somebody has left a flask within reach of {name}, who only meant to sniff it.",
        "{name} takes a wee drop for the shock, and another for the first one.",
    ),
    "sober": (
        "{name} goes into the dew pond, and comes out seeing one of everything.",
        "{name} thinks of what the kelda will say, and it is like a bucket of sleet.",
        "The flask at {name}'s belt has sprung a leak, and the grass is enjoying it.",
    ),
    "crivens": (
        "For a moment {name}'s shadow points the wrong way, and looks back at him.",
        "Every hair of {name}'s beard stands out straight, and hums.",
        "{name} blinks, and it is briefly last Tuesday.",
    ),
    "flee": (
        "{name} hears somebody say the word 'lawyer'.",
        "{name} remembers, at some speed, an appointment elsewhere.",
        "A boot the size of a hill comes down where {name} was about to be.",
    ),
    "descriptor": (
        "Half the clan saw what happened to {name}, and the other half are being told.",
        "The gonnagle is already fitting what befell {name} to a tune.",
        "{name} will not be hearing the last of that.",
    ),
}


def line(consequence: str, name: str, conflict: int) -> str:
    """One of a consequence's lines. They take turns by the conflict's number, so that no die is drawn for them."""
    lines = _LINES[consequence]
    return lines[conflict % len(lines)].format(name=name)
