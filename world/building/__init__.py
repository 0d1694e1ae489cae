"""Rooms, exits, sparring partners and world files. A change returns itself in words, as the audit log has it."""
