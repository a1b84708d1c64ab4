from pathlib import Path
from typing import Annotated, Literal

import typer

from lu_lang.cli.options import ForceOption, Format, FormatOption, PackOption, option, repeated
from lu_lang.cli.output import say, say_json
from lu_lang.english import counted, listed


def command(
    output: Annotated[Path, option("--output -o", "FOLDER", "The folder to write to.")],
    pack: PackOption = None,
    paper: Annotated[
        Literal["a4", "letter"],
        typer.Option(case_sensitive=False, help="For the print-and-play PDF."),
    ] = "a4",
    flip: Annotated[
        Literal["long", "short"],
        typer.Option(case_sensitive=False, help="The edge that your printer turns a page on."),
    ] = "long",
    only: Annotated[list[str] | None, repeated("--only", "NAME", "Only this card.")] = None,
    kind: Annotated[
        list[str] | None, repeated("--kind", "KIND", "Only this kind of piece.")
    ] = None,
    force: ForceOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Make the printer's images, a print-and-play PDF and the booklet."""
    from lu_lang.api.printing import print_pack

    pieces, documents, removed, strays = print_pack(
        pack,
        output,
        paper=paper,
        flip=flip,
        only=only or (),
        kinds=kind or (),
        force=force,
    )
    if format is Format.JSON:
        listing = [piece._asdict() for piece in pieces]
        files = {"documents": documents, "removed": removed, "strays": strays}
        say_json({"folder": str(output), **files, "pieces": listing})
    else:
        images = {file for piece in pieces for file in (piece.front, piece.back) if file}
        say(f"Wrote {listed([counted(len(images), 'image'), *documents])} to {output}.")
        for file in removed:
            say(f"Removed {output / file}, which is out of date.")
        if strays:
            others = f"{counted(len(strays), 'image')} that this pack doesn't make"
            say(f"Left {others}: {listed(strays, most=4)}.")
