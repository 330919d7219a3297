"""Dice notation, the interface through which rules roll, and the sources behind it."""
