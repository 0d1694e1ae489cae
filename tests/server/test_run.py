"""What `./run` says when pip fails."""

import runpy

import pytest

from tests.e2e.harness import ROOT

UNMATCHED = "ERROR: No matching distribution found for msgspec==0.23.0"


@pytest.mark.parametrize(
    ("output", "advice"),
    [
        (f"WARNING: Retrying (Retry(total=4)) after connection broken\n{UNMATCHED}", "Check the network"),
        (UNMATCHED, "has no msgspec==0.23.0 for this Python"),
        (
            "Collecting lark==1\nCollecting cffi==2\n  error: subprocess-exited-with-error",
            "cffi has no ready-made",
        ),
        ("Collecting lark==1\n  ERROR: Failed building wheel for pillow", "pillow has no ready-made"),
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
    ],
)
def test_it_blames_the_network_only_when_that_failed(output, advice):
    said = runpy.run_path(str(ROOT / "run"))["why_not_installed"](output)
    assert advice in said and ("network" in said) == ("network" in advice)
