"""The files that docs/extending.md shows, by their path in the data folder."""

import re
from pathlib import Path

from tests.reference import DOCS

_BLOCKS = re.findall(r"```python\n# (\S+)\n(.*?)```", (DOCS / "extending.md").read_text(), re.DOTALL)
FILES = dict(_BLOCKS) | {"plugins/wrestling.py": (DOCS / "examples" / "wrestling.py").read_text()}
RELEASED = {
    f"plugins/{path.stem}": path.read_text() for path in (Path(__file__).parent / "manual-0.2.0").iterdir()
}
"""The same files as the manual of 0.2.0 showed them."""


def write(folder, files):
    for path, source in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(source)
