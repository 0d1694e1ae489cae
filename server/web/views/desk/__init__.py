"""The pages at which staff and builders work."""
