"""The roster: finished characters whom any player can claim."""
