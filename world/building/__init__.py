"""What builders do in play."""
