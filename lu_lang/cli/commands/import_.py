import sys
from pathlib import Path
from typing import Annotated

import typer

from lu_lang.cli.options import (
    ForceOption,
    Format,
    FormatOption,
    StrictOption,
    fails,
    option,
    repeated,
)
from lu_lang.cli.output import say, say_json
from lu_lang.cli.progress_line import make_way
from lu_lang.diagnostics import UsageError
from lu_lang.english import counted, listed


def command(
    files: Annotated[list[Path], typer.Argument(help="XLSX, CSV or TSV files, or their folder.")],
    output: Annotated[
        Path | None,
        option("--output -o", "PATH", "A .lu file or a folder. By default, print the text."),
    ] = None,
    pack: Annotated[
        str | None,
        option(
            "--pack -p", "PACK", "Declares the names in the cells. By default, the output's pack."
        ),
    ] = None,
    kind: Annotated[
        str | None, option("--kind", "KIND", "What the rows are, if the sheet doesn't say.")
    ] = None,
    sheets: Annotated[list[str] | None, repeated("--sheet", "NAME", "Only this sheet.")] = None,
    columns: Annotated[
        list[str] | None,
        repeated(
            "--column", "HEADING=FIELD", "What a column holds: a field, name, comments or skip."
        ),
    ] = None,
    meanings: Annotated[
        list[str] | None, repeated("--meaning", "WORDS=VALUE", "What words in cells stand for.")
    ] = None,
    encoding: Annotated[
        str | None,
        option("--encoding", "NAME", "That of a CSV file, if not Unicode or Western Windows."),
    ] = None,
    declare: Annotated[
        bool, typer.Option("--declare", help="Make each unknown column a field of the pack's own.")
    ] = False,
    strict: StrictOption = False,
    force: ForceOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Turn spreadsheets into .lu files, or bring an export's edits back."""
    from lu_lang.api.sheets import import_sheets
    from lu_lang.sheets.remarks import change_text, remark_json, remark_text

    texts, declarations, remarks, changes = import_sheets(
        *files,
        output=output,
        pack=pack,
        kind=kind,
        sheets=sheets or (),
        columns=_pairs(columns, "--column", "Hands Needed=hands"),
        meanings=_pairs(meanings, "--meaning", "Ranged=6"),
        encoding=encoding,
        declare=declare,
        force=force,
    )
    if format is Format.JSON:
        result = {"files": list(texts)} if output else {"text": "".join(texts.values())}
        say_json(
            result
            | {"declarations": declarations, "diagnostics": list(map(remark_json, remarks))}
            | ({} if changes is None else {"changes": [change._asdict() for change in changes]})
        )
    else:
        if not output:
            make_way()
            sys.stdout.buffer.write("".join(texts.values()).encode())  # A .lu file is UTF-8.
            sys.stdout.flush()
        for remark in remarks:
            say(remark_text(remark), stderr=True)
        for change in changes or ():
            say(change_text(change))
        levels = [remark.severity for remark in remarks]
        found = listed(counted(levels.count(s), s) for s in ("error", "warning") if s in levels)
        summary = f"Imported {counted(declarations, 'declaration')}"
        summary += (f" into {output}" if output else "") + (f", with {found}." if found else ".")
        if changes is not None:
            actions = [change.action for change in changes]
            counts = (f"{actions.count(it):,} {it}" for it in ("added", "changed", "removed"))
            summary += f" {listed(counts)}."
        say(summary, stderr=not output)
    if (not declarations and changes is None) or fails(
        (remark.severity for remark in remarks), strict
    ):
        raise typer.Exit(1)


def _pairs(given: list[str] | None, option: str, example: str) -> dict[str, str]:
    pairs = {}
    for pair in given or ():
        left, _, right = (part.strip() for part in pair.partition("="))
        if not left or not right:
            raise UsageError(
                f"`{option} {pair}` needs two sides.", f'Write `{option} "{example}"`.'
            )
        pairs[left] = right
    return pairs
