"""The fight screen, as far as it is the same for every game."""
