"""The `tiltdodge` command."""

import importlib
import os
import pkgutil
import sys

import typer

from tiltdodge.cli import commands, streams
from tiltdodge.errors import TiltdodgeError

app = typer.Typer(
    help="A rules engine and game master's table for Robotech and Macross mecha combat.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    app.add_typer(importlib.import_module(module.name).app)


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
