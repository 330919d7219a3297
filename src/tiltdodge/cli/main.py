"""The `tiltdodge` command."""

import atexit
import gc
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


def _keep_only(named: list[str]) -> None:
    """Typer prepares every command that it has, whichever is asked for."""
    for group in app.registered_groups:
        listed = group.typer_instance.registered_commands if group.typer_instance else []
        if any(each.callback and [each.callback.__name__] == named for each in listed):
            app.registered_groups = [group]


def main() -> None:
    streams.guard()
    # A short command's objects are nearly all its modules', which collecting would only go over.
    # The older generations are gone over the sooner, for the sake of a server's closed pages.
    gc.set_threshold(100_000, 2, 2)
    atexit.register(gc.freeze)
    # Typer reads arguments with pydantic, which would search every installed package for plug-ins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    _keep_only(sys.argv[1:2])
    try:
        app()
    except TiltdodgeError as error:
        print(f"tiltdodge: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        # Or Python would fail again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
