"""The world's record: facts, their locks and their history."""
