from pathlib import Path
from typing import Annotated

import typer

from lu_lang.cli.options import ForceOption, Format, FormatOption, PackOption
from lu_lang.cli.output import say, say_json
from lu_lang.english import counted


def command(
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help="A .xlsx file, a folder for CSV files, or one .csv or .tsv file."
        ),
    ],
    pack: PackOption = None,
    kinds: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar="KIND", help="Only this kind. Can be repeated."),
    ] = None,
    force: ForceOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Write a pack's cards as spreadsheets, a sheet for each kind."""
    from lu_lang.api.sheets import export_sheets

    files, rows = export_sheets(pack, output, kinds=kinds or (), overwrite=force)
    if format is Format.JSON:
        say_json({"files": list(map(str, files)), "rows": rows})
    else:
        total, sheets = counted(sum(rows.values()), "row"), counted(len(rows), "sheet")
        say(f"Wrote {total} in {sheets} to {output}.")
