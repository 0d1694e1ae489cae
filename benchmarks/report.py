"""The table that the benchmarks print."""

import sys
import time


def progress(text: str) -> None:
    print(f"[{time.strftime('%H:%M:%S')}] {text}", file=sys.stderr, flush=True)


class Report:
    """Prints each measure beside its target. Under a light load, one that needs the full load is shown and not judged."""

    def __init__(self, *, is_light: bool) -> None:
        self.is_light, self.met = is_light, True
        print("| Measure | Sayso | Against | Ratio | Target | |\n|---|---|---|---|---|---|")

    def row(self, *cells: str, met: bool, needs_load: bool = False) -> None:
        is_judged = not (needs_load and self.is_light)
        self.met &= met or not is_judged
        verdict = "not judged" if not is_judged else "met" if met else "MISSED"
        print(f"| {' | '.join(cells)} | {verdict} |", flush=True)

    def note(self, measure: str, figure: str) -> None:
        """Print a figure that has no target."""
        print(f"| {measure} | {figure} | | | | |", flush=True)

    def ratio(
        self,
        measure: str,
        ours: float,
        theirs: float,
        unit: str,
        target: float,
        *,
        at_least: bool = False,
        needs_load: bool = False,
    ) -> None:
        scale, ratio = 1000 if unit == "ms" else 1, ours / theirs
        self.row(
            measure,
            *(f"{each * scale:,.{2 if each * scale < 10 else 0}f} {unit}" for each in (ours, theirs)),
            f"{ratio:.3f}",
            f"at {'least' if at_least else 'most'} {target:g}",
            met=ratio >= target if at_least else ratio <= target,
            needs_load=needs_load,
        )
