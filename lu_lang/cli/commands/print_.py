from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from lu_lang.cli.options import ForceOption, Format, FormatOption, PackOption
from lu_lang.cli.output import console, say, say_json
from lu_lang.english import counted, listed


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class Flip(StrEnum):
    LONG = "long"
    SHORT = "short"


def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")],
    pack: PackOption = None,
    paper: Annotated[
        Paper, typer.Option(case_sensitive=False, help="For the print-and-play PDF.")
    ] = Paper.A4,
    flip: Annotated[
        Flip, typer.Option(case_sensitive=False, help="The edge that your printer turns a page on.")
    ] = Flip.LONG,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Print this card. Can be repeated.")
    ] = None,
    kind: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar="KIND", help="Print this kind of piece. Can be repeated."),
    ] = None,
    force: ForceOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Make the printer's images, a print-and-play PDF and the booklet."""
    from rich.progress import Progress

    from lu_lang.api.printing import print_pack

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Printing", total=None)
        pieces, documents = print_pack(
            pack,
            output,
            paper=paper.value,
            flip="long" if flip is Flip.LONG else "short",
            only=only or (),
            kinds=kind or (),
            force=force,
            progress=lambda done, steps: bar.update(task, completed=done, total=steps),
        )
    if format is Format.JSON:
        listing = [piece._asdict() for piece in pieces]
        say_json({"folder": str(output), "documents": documents, "pieces": listing})
    else:
        images = {file for piece in pieces for file in (piece.front, piece.back) if file}
        say(f"Wrote {listed([counted(len(images), 'image'), *documents])} to {output}.")
