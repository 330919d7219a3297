"""Compiles the engine with mypyc where there is a C compiler. Elsewhere it installs as it is."""

import os
import re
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
    "core/missions/*.py",
    "analysis/loops/*.py",
    "*/engine/*.py",
    "*/bots/*.py",
    "*/analysis/statistics.py",
    "mecha/rules/*/*.py",
    "mecha/analysis/attack_outcomes.py",
    "mecha/analysis/rerun.py",
]
# msgspec types lose their validation when compiled, and a mission is planned only once.
LEFT_OUT = ["__init__.py", "specs.py", "planning.py"]
LTO = ["-O3", "-flto=auto"]
RUN_ONCE = """\
#if defined(__clang__)
#define RUN_ONCE __attribute__((optnone))
#elif defined(__GNUC__)
#define RUN_ONCE __attribute__((optimize("O0")))
#else
#define RUN_ONCE
#endif
"""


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


def extensions() -> list:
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
        spare_startup_code(Path(source))
    if os.name == "posix":
        # Looking for things to warn of takes longer than compiling, and LTO uses every core.
        engine = built[0]
        engine.extra_compile_args = [
            *engine.extra_compile_args,
            "-w",
            "-Wno-misleading-indentation",
        ]
        if can_build(LTO):
            engine.extra_compile_args += LTO
            engine.extra_link_args = [*engine.extra_link_args, "-w", *LTO]
    return built


def spare_startup_code(source: Path) -> None:
    """Half of the generated C runs once, at import. Optimizing it would only slow the build."""
    code = source.read_text(encoding="utf-8")
    marked, count = re.subn(r"^(char \w+_top_level__\(void\) \{)", r"RUN_ONCE \1", code, flags=re.M)
    if count:
        source.write_text(RUN_ONCE + marked, encoding="utf-8")


setup(ext_modules=extensions(), options={"build_ext": {"parallel": os.cpu_count()}})
