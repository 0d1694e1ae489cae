"""The live world: one module per service. Each loads state, asks the rules, saves, and tells the players."""
