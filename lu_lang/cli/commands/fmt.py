from typing import TYPE_CHECKING, Annotated

import typer

from lu_lang.cli.options import Format, FormatOption, flag
from lu_lang.cli.output import say, say_json, show_diagnostics
from lu_lang.english import counted, listed
from lu_lang.terminal.diagnostics_json import diagnostics_json

if TYPE_CHECKING:
    from lu_lang.api.formatting import Formatted


def command(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Files or folders. By default, this folder.")
    ] = None,
    check: Annotated[
        bool, flag("--check", "Change nothing, and fail if a file would change.")
    ] = False,
    diff: Annotated[bool, flag("--diff", "Like --check, and show the changes.")] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Lay files out in the one standard way."""
    from lu_lang.api.formatting import format_files

    dry = check or diff
    files = format_files(*(paths or ()), write=not dry)
    changed = [file for file in files if file.changed]
    mistakes = [diagnostic for file in files for diagnostic in file.diagnostics]
    if format is Format.JSON:
        names = {"files": [f.path for f in files], "changed": [f.path for f in changed]}
        diffs = {"diffs": {file.path: _diff(file) for file in changed}} if diff else {}
        say_json(names | diffs | diagnostics_json(mistakes))
    else:
        verb = "Would format" if dry else "Formatted"
        for file in changed:
            say(_diff(file).removesuffix("\n") if diff else f"{verb} {file.path}")
        show_diagnostics(mistakes, stderr=diff)
        say(_summary(files, dry), stderr=diff)
    raise typer.Exit(int(bool(mistakes or (dry and changed))))


def _diff(file: "Formatted") -> str:
    from lu_lang.formatter.diffs import unified_diff

    return unified_diff(file.before, file.after, file.path)


def _summary(files: "list[Formatted]", dry: bool) -> str:
    changed = sum(file.changed for file in files)
    broken = sum(bool(file.diagnostics) for file in files)
    counts = {
        "to format" if dry else "formatted": changed,
        "already tidy": len(files) - changed - broken,
        "left untouched because of mistakes": broken,
    }
    parts = (f"{counted(count, 'file')} {state}" for state, count in counts.items() if count)
    return f"{listed(parts) or 'No files to format'}."
