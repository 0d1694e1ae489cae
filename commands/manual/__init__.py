"""The help that the game and its web site both show: commands' docstrings, and the pages under docs/."""
