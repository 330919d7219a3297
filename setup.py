"""Compiles the engine with mypyc where there is a C compiler. Elsewhere it installs as it is."""

import os
import sysconfig
import tempfile
from pathlib import Path

from setuptools import setup

# isort: split
# Importing setuptools is what provides distutils.
from distutils import ccompiler, errors
from distutils.sysconfig import customize_compiler

PACKAGE = Path("src/tiltdodge")
ENGINE = [
    "dice/notation.py",
    "dice/roller.py",
    "dice/fast.py",
    "dice/exact.py",
    "core/bonus.py",
    "core/choices.py",
    "core/game.py",
    "combat/*.py",
    "rules/*/*.py",
    "tactics/*.py",
    "analysis/trials.py",
    "analysis/loops/*.py",
    "fleet/*.py",
    "fleet/*/*.py",
]
# msgspec types lose their validation when compiled.
LEFT_OUT = ["__init__.py", "specs.py"]


def can_compile() -> bool:
    compiler = ccompiler.new_compiler()
    customize_compiler(compiler)
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\n")
        try:
            compiler.compile([str(probe)], folder, include_dirs=[sysconfig.get_path("include")])
        except (errors.CCompilerError, errors.DistutilsError, OSError):
            return False
    return True


def extensions() -> list:
    if os.environ.get("TILTDODGE_INTERPRETED") or not can_compile():
        print("tiltdodge: not compiling, so this will be the slow build")
        return []
    from mypyc.build import mypycify

    paths = sorted(path for pattern in ENGINE for path in PACKAGE.glob(pattern))
    modules = [str(path) for path in paths if path.name not in LEFT_OUT]
    # What the engine does not import is not the build's concern, and needs packages that it lacks.
    flags = ["--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify(flags + modules, opt_level="2", debug_level="0", group_name="tiltdodge.engine")


setup(ext_modules=extensions())
