"""Reads a character sheet as players keep them."""
