"""Odds and advice at a mecha table. Programs import them from here, as docs/odds.md shows."""
