"""Catching up: the chronicle, what to do next, one search over everything, and thanks."""
