"""Out-of-character channels."""
