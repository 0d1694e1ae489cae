"""Posting new facts, events and announcements to a Discord channel, if the operator has set SAYSO_WEBHOOK_URL."""
