"""Running, and looking after, the triggers that builders write."""
