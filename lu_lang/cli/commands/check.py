from typing import Annotated

import typer

from lu_lang.cli.options import Format, FormatOption
from lu_lang.cli.output import say, say_json, show_diagnostics
from lu_lang.render.diagnostics_json import diagnostics_json
from lu_lang.render.terminal import summary_text


def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(help="Files, folders or bundled packs. By default, this folder's pack."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Also run the analyses that take longer.")
    ] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Say what is wrong with content, including what can never be reached or finished."""
    from lu_lang.api.packs import check

    diagnostics = check(*(paths or ["."]), thorough=thorough)
    if format is Format.JSON:
        say_json(diagnostics_json(diagnostics))
    else:
        show_diagnostics(diagnostics)
        say(summary_text(diagnostics))
    failing = ("error", "warning") if strict else ("error",)
    raise typer.Exit(int(any(diagnostic.severity in failing for diagnostic in diagnostics)))
