"""A migration must do the same in every release, so it may use none of the code that releases change."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
OURS = {each.parent.name for each in ROOT.glob("*/__init__.py")}


def live_imports(source):
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            names.append("." * node.level + (node.module or ""))
    ours = [name for name in names if name.startswith(".") or name.split(".")[0] in OURS]
    return [name for name in ours if not name.startswith("world.migrations.frozen")]


def test_no_migration_imports_live_code():
    assert live_imports("def step():\n    import game.text\n    from .. import core") == ["game.text", ".."]
    found = {path.name: live_imports(path.read_text()) for path in (ROOT / "world/migrations").rglob("*.py")}
    assert "0006_index_facts.py" in found
    assert not {name: imports for name, imports in found.items() if imports}
