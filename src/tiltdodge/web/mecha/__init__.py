"""The board of a mecha fight."""
