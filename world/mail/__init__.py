"""Letters between characters."""
