"""Plots: a title, a public ending, and a track of steps that players and the clock move."""
