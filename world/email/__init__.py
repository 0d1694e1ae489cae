"""Email: telling those who are away that they are wanted, and resetting forgotten passwords."""
