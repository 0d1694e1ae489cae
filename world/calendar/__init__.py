"""Events that players plan, at real times."""
