"""Rooms, exits, and what is in them. A change returns itself in words, as the audit log has it."""
