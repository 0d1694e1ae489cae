"""Checking a closed conflict's dice against its seed."""

import itertools

from game import dice
from game.conflict import Conflict
from game.refusal import Refusal
from game.screen import Block, Faces, Hint, Line, notice, title


def record(conflict: Conflict) -> dict[str, object]:
    """All that is needed to check a closed conflict, in the fields of `Sayso.Conflict`."""
    assert conflict.closed
    return {
        "id": conflict.id,
        "commitment": conflict.commitment,
        "seed": conflict.seed,
        "rolls": [
            {"side": each.side, "label": each.label, "faces": list(each.faces)} for each in conflict.rolls
        ],
    }


def verify(conflict: Conflict) -> list[Block]:
    if not conflict.closed:
        raise Refusal(
            f"Conflict {conflict.id} is still open, so its seed is secret. Verify it once it has closed.",
            [Line(conflict.commitment, label="Commitment")],
        )
    sealed = dice.commitment(conflict.seed) == conflict.commitment
    faces = dice.seeded(conflict.seed)
    again = [(roll, tuple(itertools.islice(faces, len(roll.faces)))) for roll in conflict.rolls]
    wrong: list[Block] = [
        Faces(f"{roll.side}, {roll.label}", roll.faces, f"the seed gives {' '.join(map(str, right))}")
        for roll, right in again
        if roll.faces != right
    ]
    if sealed and not wrong:
        verdict = f"Verified: the seed matches its commitment, and gives exactly the {dice.dice(conflict.drawn)} rolled."
    else:
        verdict = f"FAILED: {'some dice are not' if sealed else 'the commitment is not'} what the seed gives. Tell staff."
    return [
        title(f"Checking conflict {conflict.id}"),
        Line(
            "Before anyone bid, the game drew a secret seed and showed its fingerprint, the commitment. Every die "
            "came from that seed, in order. Now that the seed is public, the dice can be worked out again."
        ),
        Line(conflict.commitment, label="Commitment"),
        Line(conflict.seed, label="Seed"),
        *([Faces("From the seed", [face for _, right in again for face in right])] if again else []),
        *wrong,
        notice(verdict),
        Hint("help dice", "Check it yourself, without trusting this server."),
    ]
