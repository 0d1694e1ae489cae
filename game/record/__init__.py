"""The rules of the ledger: what a text is about, and who may veto, cite, answer or appeal."""
