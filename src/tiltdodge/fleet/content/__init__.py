"""Fleet scenarios and ship designs as files, and the game's numbers."""

from pathlib import Path

RULES = "full-thrust"
DATA = Path(__file__).parent / "data"
