"""Characters and their machines from fight to fight."""
