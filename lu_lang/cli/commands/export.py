from pathlib import Path
from typing import Annotated

from lu_lang.cli.options import ForceOption, Format, FormatOption, PackOption, option, repeated
from lu_lang.cli.output import say, say_json
from lu_lang.english import counted


def command(
    output: Annotated[
        Path,
        option("--output -o", "PATH", "A .xlsx, .csv or .tsv file, or a folder for CSV files."),
    ],
    pack: PackOption = None,
    kinds: Annotated[
        list[str] | None, repeated("--kind", "KIND", "Only this kind, even if the pack has none.")
    ] = None,
    force: ForceOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Write a pack's cards as spreadsheets, a sheet for each kind."""
    from lu_lang.sheets.exporting import export_sheets

    files, rows = export_sheets(pack, output, kinds=kinds or (), force=force)
    if format is Format.JSON:
        say_json({"files": list(map(str, files)), "rows": rows})
    else:
        total, sheets = counted(sum(rows.values()), "row"), counted(len(rows), "sheet")
        say(f"Wrote {total} in {sheets} to {output}.")
