"""The `tiltdodge` command."""

import importlib
import os
import pkgutil
import sys
from typing import Annotated

import typer

from tiltdodge.cli import commands, streams
from tiltdodge.cli.contents import Contents
from tiltdodge.errors import TiltdodgeError

app = typer.Typer(
    help="A rules engine and game master's table for Robotech and Macross mecha combat.",
    cls=Contents,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    app.add_typer(importlib.import_module(module.name).app)


def _print_version(asked: bool) -> None:
    if asked:
        from tiltdodge.build import COMPILED, VERSION

        print(f"tiltdodge {VERSION} ({'compiled' if COMPILED else 'interpreted'})")
        raise typer.Exit


_VERSION = typer.Option("--version", help="Show the version and exit.", callback=_print_version)


@app.callback()
def _options(version: Annotated[bool, _VERSION] = False) -> None:
    pass


def main() -> None:
    streams.guard()
    try:
        app()
    except TiltdodgeError as error:
        print(f"tiltdodge: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        # Or Python would fail again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
