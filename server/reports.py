"""What a child process tells the supervisor, besides that it is ready."""

PULSE = "pulse"
"""Printed every second. A child that falls silent has hung."""
FAILED = "failed: "
"""Starts the line in which a child says why it cannot run."""
BRIEFLY = "briefly: "
"""Starts a plainer line on the same fault, for a game that has run, and whose settings are therefore sound."""
