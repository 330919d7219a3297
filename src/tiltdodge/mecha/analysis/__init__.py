"""Odds, advice and statistics of a mecha fight."""
