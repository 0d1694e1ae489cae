"""Moving a whole world, with its theme, between the database and a file."""
