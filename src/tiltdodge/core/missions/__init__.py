"""Missions, for either game: why a fight is fought, who is yet to come, and how it ends."""
