"""The `sayso` command, Evennia's settings, the protocols and the web site."""
