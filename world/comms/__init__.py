"""Messages between players, wherever they are: pages, channels, mail, boards, requests and the calendar."""
