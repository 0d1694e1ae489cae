"""The web site and the web client."""
