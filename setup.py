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
INNERMOST = (
    "attack|bonus|checks|damage|fast|game|gunnery|habits|knowledge|movement|moves|parts|pipeline"
    "|prospects|regular|space|tallies|targeting|targets|turns|unit|weaponry|weapons"
    "|initiative|modules|range_bands|tailing|faults|dodge|parry|tilt_dodge"
    "|battle_map|grids|stops|terrain"
)
SELDOM_RUN = r"^(char \w+_top_level__\(void\)|PyObject \*CPyPy_\w+\(.*\)) \{"
OFTEN_RUN = rf"^\w+ \*?CPyDef_(?!fleet)(\w+___)?({INNERMOST})___\w+\(.*\) \{{"
# The paths that raise an error, or free an object, are then moved out of the way of the rest.
RARE_CALLS = """
#if defined(__GNUC__) && !defined(__clang__)
#define RARE(function) extern __typeof__(function) function __attribute__((cold));
RARE(_Py_Dealloc) RARE(CPy_AddTraceback) RARE(CPy_AttributeError) RARE(CPy_TypeErrorTraceback)
RARE(CPy_DecRef) RARE(CPyTagged_IncRef) RARE(CPyTagged_DecRef) RARE(PyErr_SetString)
#endif
"""
HINTS = """\
#if defined(__clang__)
#define UNHURRIED __attribute__((optnone))
#define INLINED
#elif defined(__GNUC__)
#define UNHURRIED __attribute__((optimize("O0")))
#define INLINED inline
#else
#define UNHURRIED
#define INLINED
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
        add_hints(Path(source))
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


def add_hints(source: Path) -> None:
    """Spend the compiler's time where a simulation spends its own.

    Over a third of the generated C runs once, at import, or only unpacks a call from Python.
    mypyc's handling of errors makes the smallest function look too large to inline, unless told.
    """
    code = source.read_text(encoding="utf-8")
    marked, count = re.subn(SELDOM_RUN, r"UNHURRIED \g<0>", code, flags=re.M)
    if count:
        marked = re.sub(OFTEN_RUN, r"INLINED \g<0>", marked, flags=re.M)
        source.write_text(HINTS + marked + RARE_CALLS, encoding="utf-8")


setup(ext_modules=extensions(), options={"build_ext": {"parallel": os.cpu_count()}})
