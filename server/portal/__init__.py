"""The Portal process: connections, protocols and rendering. It never touches the game's database."""
