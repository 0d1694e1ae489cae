"""Plots: what players want and fear, as tracks that they and the clock move, and the titles that they win."""
