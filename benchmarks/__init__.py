"""Sayso against a stock Evennia game and TinyMUX, on loopback. `./run bench` runs this package."""
