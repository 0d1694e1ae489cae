"""What a child process tells the supervisor, besides that it is ready."""

PULSE = "pulse"
"""Printed every second. A child that falls silent has hung."""
FAILED = "failed: "
"""Starts the line in which a child says why it cannot run."""
