import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lu_lang.cli.options import ForceOption, Format, FormatOption, PackOption
from lu_lang.cli.output import say, say_json
from lu_lang.diagnostics import UsageError
from lu_lang.english import counted, listed

if TYPE_CHECKING:
    from lu_lang.sheets.tables import Remark


def _repeated(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{help} Can be repeated.")


def command(
    files: Annotated[list[Path], typer.Argument(help="XLSX, CSV or TSV files, or their folder.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .lu file or a folder. By default, print the text."),
    ] = None,
    pack: PackOption = None,
    kind: Annotated[
        str | None, typer.Option("--kind", help="What the rows are, if the sheet doesn't say.")
    ] = None,
    sheets: Annotated[list[str] | None, _repeated("--sheet", "NAME", "Only this sheet.")] = None,
    columns: Annotated[
        list[str] | None, _repeated("--column", "HEADING=FIELD", "What a column holds.")
    ] = None,
    meanings: Annotated[
        list[str] | None, _repeated("--meaning", "WORDS=VALUE", "What words in cells stand for.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option("--encoding", help="That of a CSV file that isn't Unicode.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    force: ForceOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Turn spreadsheets into formatted .lu files."""
    from lu_lang.api.sheets import import_sheets

    texts, declarations, remarks = import_sheets(
        *files,
        output=output,
        pack=pack,
        kind=kind,
        sheets=sheets or (),
        columns=_pairs(columns, "--column", "Hands Needed=hands"),
        meanings=_pairs(meanings, "--meaning", "Ranged=6"),
        encoding=encoding,
        overwrite=force,
    )
    if format is Format.JSON:
        result = {"files": list(texts)} if output else {"text": "".join(texts.values())}
        say_json(result | {"declarations": declarations, "diagnostics": list(map(_json, remarks))})
    else:
        if not output:
            sys.stdout.buffer.write("".join(texts.values()).encode())  # A .lu file is UTF-8.
            sys.stdout.flush()
        for remark in remarks:
            say(_text(remark), stderr=True)
        levels = [remark.severity for remark in remarks]
        found = listed(counted(levels.count(s), s) for s in ("error", "warning") if s in levels)
        summary = f"Imported {counted(declarations, 'declaration')}"
        summary += (f" into {output}" if output else "") + (f", with {found}." if found else ".")
        say(summary, stderr=not output)
    failing = ("error", "warning") if strict else ("error",)
    if not declarations or any(remark.severity in failing for remark in remarks):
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


def _json(remark: "Remark") -> dict[str, Any]:
    return {key: value for key, value in remark._asdict().items() if key != "place"} | (
        remark.place._asdict()
    )


def _text(remark: "Remark") -> str:
    def wrapped(text: str) -> str:
        return textwrap.fill(
            text, 96, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
        )

    lines = [" ".join(f"{remark.severity}[{remark.code}] {remark.place}".splitlines())]
    lines.append(wrapped(remark.message))
    if remark.cell:
        lines += ["", *(f"      | {line[:200]}" for line in remark.cell.split("\n")[:5]), ""]
    lines += [wrapped(f"Hint: {hint}") for hint in remark.hints]
    return "\n".join(lines).rstrip() + "\n"
