"""Being in the game: accounts, arriving and leaving, and looking around."""
