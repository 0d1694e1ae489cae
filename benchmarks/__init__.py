"""Sayso against a stock Evennia game, on loopback. `./run bench` runs this package."""
