"""The verbs. Each parses its line and calls a service; its docstring is its help."""
