"""What staff make their own in play: help pages, news and templates."""
