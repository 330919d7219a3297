"""The double-click application, from the installed package. `make app` builds it."""

import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import tiltdodge
from tiltdodge.build import COMPILED

assert COMPILED, "install tiltdodge with a C compiler present, or the application will be slow"
package = Path(tiltdodge.__file__).parent
# Rules, pages and commands are imported by name, and what compiled code imports cannot be seen.
modules = {
    ".".join([*path.relative_to(package.parent).parent.parts, path.name.partition(".")[0]])
    for suffix in (".py", *EXTENSION_SUFFIXES)
    for path in package.rglob(f"*{suffix}")
}
analysis = Analysis(
    [str(package / "cli" / "desktop.py")],
    hiddenimports=[
        *sorted(name.removesuffix(".__init__") for name in modules),
        *collect_submodules("librt"),
        "mypy_extensions",
    ],
    datas=collect_data_files("tiltdodge") + collect_data_files("nicegui", excludes=["**/*.map"]),
    # What the checks install, and the application would never use.
    excludes=["dask", "distributed", "mypy", "playwright", "pytest", "selenium", "tkinter"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="tiltdodge", console=False)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="tiltdodge")
if sys.platform == "darwin":
    # It has no window of its own, so it keeps out of the Dock.
    BUNDLE(folder, name="tiltdodge.app", bundle_identifier="org.tiltdodge.table", info_plist={"LSUIElement": True})
