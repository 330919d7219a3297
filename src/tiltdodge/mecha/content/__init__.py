"""Mecha scenarios, hangars and house rules as files, and the starter data."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
