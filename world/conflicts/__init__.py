"""Conflicts: opening them, playing them and reading them back."""
