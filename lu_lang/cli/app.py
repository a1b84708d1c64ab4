"""The `lu` command: gathers the commands, and turns a refusal into a message and an exit status."""

import atexit
import gc
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import wraps
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from lu_lang.cli import commands
from lu_lang.cli.batches import INTERRUPTED
from lu_lang.cli.output import show_refusal
from lu_lang.cli.progress_line import ProgressLine
from lu_lang.cli.streams import prepare_streams, system_errors_told
from lu_lang.diagnostics import LuError

_SECTIONS = {
    "Write and check": ("studio", "new", "check", "fmt", "explain", "list", "show"),
    "Ask what can happen": ("reach", "quests", "odds", "draws", "boss", "claims"),
    "Play": ("play", "replay", "simulate", "sweep", "tune"),
    "Review the design": ("graph", "report", "diff"),
    "Make the game": ("print", "cost"),
}
"""The order of `lu --help`. Any other command goes in a last section."""
_PYTHON_TYPE = re.compile(r" <[^|>]*>")
_NEGATIVE_FORMULA = re.compile(r"-[\d (d]")


def main() -> None:
    # Loading makes many objects and few cycles: the usual 700 spends a tenth of a run collecting.
    gc.set_threshold(1_000_000)
    # And none of them needs collecting as the process ends.
    atexit.register(gc.freeze)
    prepare_streams()
    command = sys.argv[1] if len(sys.argv) > 1 else None
    try:
        # A server waits for most of its life, and shows its work in the editor or the browser.
        serves = command in ("lsp", "studio")
        with system_errors_told(), nullcontext() if serves else ProgressLine().shown():
            build_app(only=command)(prog_name="lu")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def build_app(only: str | None = None) -> typer.Typer:
    """With the name of a command, the others aren't even imported."""
    app = typer.Typer(
        cls=_Commands, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
    )
    app.callback()(_lu)
    modules = {module.name.rstrip("_"): module.name for module in iter_modules(commands.__path__)}
    for name in [only] if only in modules else modules:
        command = import_module(f"{commands.__name__}.{modules[name]}").command
        app.command(name, cls=_Command)(_refusing_kindly(command))
    return app


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """With a space in front, a formula such as `-1 + d6` isn't taken for an option."""
        if args and args[0] in ("odds", "reach"):
            args = [" " + it if _NEGATIVE_FORMULA.match(it) else it for it in args]
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Typer's own list is alphabetical, and cuts each sentence short."""
        left = dict(self.commands)
        width = max(map(len, left))
        for title, names in (*_SECTIONS.items(), ("Work with other programs", tuple(left))):
            rows = [
                (name.ljust(width), _summary(left.pop(name).help)) for name in names if name in left
            ]
            with formatter.section(title):
                formatter.write_dl(rows)


class _Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, kind in (("Arguments", TyperArgument), ("Options", TyperOption)):
            if rows := help_rows((it for it in self.get_params(ctx) if isinstance(it, kind)), ctx):
                with formatter.section(title):
                    formatter.write_dl(rows)


def help_rows(parameters: Iterable[Any], ctx: Any) -> list[tuple[str, str]]:
    """A Python type, such as `<list[str]>`, tells a designer nothing. A list of choices stays."""
    records = filter(None, (it.get_help_record(ctx) for it in parameters))
    return [(_PYTHON_TYPE.sub("", usage), meaning) for usage, meaning in records]


def _summary(help: str | None) -> str:
    return (help or "").partition("\n\n")[0]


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
        # Typer would take a closed pipe for a failure.
        with system_errors_told():
            try:
                command(**options)
            except LuError as error:
                show_refusal(error, as_json=options.get("format") == "json")
                raise typer.Exit(error.exit_status) from None

    return run
