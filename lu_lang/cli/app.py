"""The `lu` command: gathers the commands, and turns a refusal into a message and an exit status."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated, Any

import typer

from lu_lang.cli import commands
from lu_lang.cli.output import show_refusal
from lu_lang.diagnostics import LuError


def main() -> None:
    # Loading makes many objects and few cycles: the usual 700 spends a tenth of a run collecting.
    gc.set_threshold(200_000)
    # And none of them needs collecting as the process ends.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    build_app(only=sys.argv[1] if len(sys.argv) > 1 else None)(prog_name="lu")


def build_app(only: str | None = None) -> typer.Typer:
    """With the name of a command, the others aren't even imported."""
    app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(_lu)
    modules = {module.name.rstrip("_"): module.name for module in iter_modules(commands.__path__)}
    for name in [only] if only in modules else modules:
        command = import_module(f"{commands.__name__}.{modules[name]}").command
        if isinstance(command, typer.Typer):
            for inner in command.registered_commands:
                inner.callback = inner.callback and _refusing_kindly(inner.callback)
            app.add_typer(command, name=name)
        else:
            app.command(name)(_refusing_kindly(command))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"lu {version('lu_lang')}")
        raise typer.Exit


def _lu(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Write board-game content, check it, and see what can happen at the table."""


def _refusing_kindly(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: Any) -> None:
        try:
            try:
                command(**options)
            except LuError as error:
                show_refusal(error, as_json=options.get("format") == "json")
                raise typer.Exit(error.exit_status) from None
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            # The reader has left, as `head` does. Python would flush again as it ends.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(141) from None

    return run
