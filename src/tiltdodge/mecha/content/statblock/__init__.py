"""Reads a Palladium-style stat block, as pasted from a book or a fan page."""
