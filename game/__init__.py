"""The rules. Pure Python: no framework, no wall clock and no randomness of its own."""
