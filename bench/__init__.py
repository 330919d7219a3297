"""Measures speed against its targets. Each module with a `run` is one section."""
