"""Requests and reports to staff."""
