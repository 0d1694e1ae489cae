"""Groups: factions, crews and clans, each with a subject, a channel, a board and a mail address."""
