"""The user's own folder, which holds their hangar, scenarios, house rules and fights."""

import os
from pathlib import Path


def home() -> Path:
    return Path(os.environ.get("TILTDODGE_HOME") or Path.home() / "tiltdodge")
