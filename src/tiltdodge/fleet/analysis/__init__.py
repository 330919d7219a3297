"""Statistics and prices of a fleet action."""
