"""Messages between players, wherever they are: pages, the channel, mail, boards and requests."""
