"""Run every section, or those named: python -m bench simulator table"""

import importlib
import os
import pkgutil
import platform
import sys

import bench
from bench.measure import MissingProgramError
from tiltdodge.build import COMPILED

print(
    f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, "
    f"{'compiled' if COMPILED else 'INTERPRETED'}"
)
for module in pkgutil.iter_modules(bench.__path__):
    if not module.name.startswith("_") and module.name in (sys.argv[1:] or [module.name]):
        section = importlib.import_module(f"bench.{module.name}")
        if hasattr(section, "run"):
            print(f"\n{section.__doc__}")
            try:
                section.run()
            except MissingProgramError as error:
                print(f"  Skipped: {error}.")
