"""What every feature stands on: transactions, the clocks, settings, events and the audit log."""
