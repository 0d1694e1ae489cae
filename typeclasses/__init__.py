"""Evennia's typeclasses. They are thin: each hook hands over to a service in `world`."""
