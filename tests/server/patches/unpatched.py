"""A way to look at Evennia and its dependencies before this process's patches."""

import os
import subprocess
import sys
from pathlib import Path


def run(program):
    """Run a program in a new interpreter, and return the last line that it prints."""
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3]), "SAYSO_TEST_DATABASE_URL": ""}
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1]
