"""Private messages between characters."""
