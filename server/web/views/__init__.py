"""Pages. They read the database directly, and hop to the reactor for anything more."""
