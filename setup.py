"""Compiles the engine with mypyc where there is a C compiler. Elsewhere it installs as it is."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from copy import copy
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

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
    "core/missions/*.py",
    "analysis/loops/*.py",
    "*/engine/*.py",
    "*/bots/*.py",
    "*/analysis/statistics.py",
    "mecha/rules/*/*.py",
    "mecha/analysis/attack_outcomes.py",
    "mecha/analysis/rerun.py",
    "mecha/analysis/scattered_hits.py",
    "mecha/analysis/waypoints.py",
]
# msgspec types lose their validation when compiled, and a mission is planned only once.
LEFT_OUT = ["__init__.py", "specs.py", "planning.py"]
LTO = ["-flto=auto"]
# GCC compiles the engine twice: first to watch it in a rehearsal, then for what that showed.
WATCHING = [
    "-O2",
    "-fno-plt",
    "-fprofile-generate",
    # The slowest of the passes that come after the counters have been placed.
    "-fno-inline-functions",
    "-fno-expensive-optimizations",
    "-fno-gcse",
    "-fno-schedule-insns2",
    "-fno-tree-dominator-opts",
    "-fno-tree-pre",
]
# Handling errors makes the smallest of mypyc's functions look too large to inline.
TUNED = [
    "-O2",
    "-fno-plt",
    "-fprofile-use",
    # Or where its sums of the counts go astray, GCC takes the busiest paths for unused ones.
    "-fprofile-partial-training",
    "--param=max-inline-insns-auto=400",
    "--param=max-inline-insns-single=400",
    "--param=large-function-growth=1000",
    "--param=large-function-insns=20000",
    "--param=inline-min-speedup=1",
    "--param=hot-bb-count-ws-permille=999",
    # Its loops are short, and copies of them only crowd the cache.
    "-fno-tracer",
    "-fno-unroll-loops",
    "-fno-peel-loops",
    "-fno-unswitch-loops",
    "-fno-split-loops",
    "-fno-tree-vectorize",
]
REHEARSAL = Path("packaging/rehearsal.py")
# Half of the generated C runs once, at import, or only serves a call from Python.
SELDOM_RUN = (
    r"^(char \w+_top_level__\(void\) \{|PyObject \*CPyPy_\w+\(.*\) \{"
    r"|\w+_[gs]et_\w+\(\w+ \*self, .*closure\)$)"
)
NEW_REFERENCE = r"\b(CPy_INCREF\w*)\((cpy_r_\w+)\)"
HINTS = Path("packaging/hints.h")


def can_build(flags: list[str]) -> bool:
    compiler = ccompiler.new_compiler()
    customize_compiler(compiler)
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\nint probe(void) { return 0; }\n")
        headers = [sysconfig.get_path("include")]
        try:
            built = compiler.compile([str(probe)], folder, None, headers, extra_postargs=flags)
            if flags:
                compiler.link_shared_object(built, "probe.so", folder, extra_postargs=flags)
        except (errors.CCompilerError, errors.DistutilsError, OSError):
            return False
    return True


def extensions() -> list[Extension]:
    # An installer first runs this file twice, only to ask about the package.
    if {"egg_info", "dist_info", "sdist"} & set(sys.argv):
        return []
    if os.environ.get("TILTDODGE_INTERPRETED") or not can_build([]):
        print("tiltdodge: not compiling, so this will be the slow build")
        return []
    from mypyc.build import mypycify

    paths = sorted(path for pattern in ENGINE for path in PACKAGE.glob(pattern))
    modules = [str(path) for path in paths if path.name not in LEFT_OUT]
    # What the engine does not import is not the build's concern, and needs packages that it lacks.
    flags = ["--follow-imports=silent", "--ignore-missing-imports"]
    built = mypycify(flags + modules, opt_level="3", debug_level="0", group_name="tiltdodge.engine")
    for source in {source for extension in built for source in extension.sources}:
        add_hints(Path(source))
    if os.name == "posix":
        # Looking for things to warn of takes longer than compiling, and LTO uses every core.
        built[0] = with_flags(built[0], ["-w", "-Wno-misleading-indentation"])
        if can_build(LTO):
            built[0] = with_flags(built[0], LTO)
    return built


def with_flags(extension: Extension, flags: list[str]) -> Extension:
    changed = copy(extension)
    changed.extra_compile_args = [*extension.extra_compile_args, *flags]
    changed.extra_link_args = [*extension.extra_link_args, *flags]
    return changed


def add_hints(source: Path) -> None:
    code = source.read_text(encoding="utf-8")
    code, count = re.subn(SELDOM_RUN, r"UNHURRIED \g<0>", code, flags=re.M)
    if count:
        code = re.sub(NEW_REFERENCE, r"\1(alive(\2))", code)
        source.write_text(HINTS.read_text(encoding="utf-8") + code, encoding="utf-8")


class RehearsedBuild(build_ext):
    def build_extensions(self) -> None:
        # Only GCC takes these without a warning.
        strict = ["-Werror", "-Wno-missing-profile"]
        if os.name != "posix" or not (can_build(strict + WATCHING) and can_build(strict + TUNED)):
            super().build_extensions()
            return
        engine, *modules = self.extensions
        self.force = True
        self.extensions = [with_flags(engine, WATCHING), *modules]
        super().build_extensions()
        self.rehearse()
        self.build_extension(with_flags(engine, TUNED))

    def rehearse(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            for source in (PACKAGE.parent, self.build_lib):
                shutil.copytree(source, folder, dirs_exist_ok=True)
            script = shutil.copy(REHEARSAL, folder)
            # The user's own hangar and house rules must have no say in an install.
            env = os.environ | {"TILTDODGE_HOME": str(Path(folder, "home"))}
            subprocess.run([sys.executable, script], env=env, check=True)


setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": RehearsedBuild},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
