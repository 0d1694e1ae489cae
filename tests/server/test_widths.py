"""Text is measured and cut as Rich would do it."""

import pytest
from rich.cells import cell_len, chop_cells

from server.portal import widths

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"


@pytest.mark.parametrize(
    "unit", ["plain", "한국어a", "e\u0301漢\u0316", f"a{FAMILY}", "x\u2764\ufe0f", "½\x03"]
)
@pytest.mark.parametrize("width", [2, 7, 20])
def test_it_agrees_with_rich(unit, width):
    assert widths.columns(unit * 9) == cell_len(unit * 9)
    assert widths.chop(unit * 9, width) == chop_cells(unit * 9, width)
