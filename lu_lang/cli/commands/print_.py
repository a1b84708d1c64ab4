import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lu_lang.cli.options import (
    ForceOption,
    Format,
    FormatOption,
    PackOption,
    flag,
    option,
    repeated,
)
from lu_lang.cli.output import say, say_json, show_diagnostics
from lu_lang.diagnostics import UsageError
from lu_lang.english import counted, listed, quoted

if TYPE_CHECKING:
    from lu_lang.api.printing import PrintRun

NewOnlyOption = Annotated[bool, flag("--new-only", "Only what the pack adds or changes.")]
SinceOption = Annotated[
    str | None, option("--since", "REVISION", "Only what has changed since a git revision.")
]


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
    fold: Annotated[
        bool, flag("--fold", "Put each back beside its front, to print on one side and fold.")
    ] = False,
    offset: Annotated[
        str,
        option(
            "--offset", "ACROSS,DOWN", "Move the backs by up to 10 mm, if the sides don't meet."
        ),
    ] = "0,0",
    test_sheet: Annotated[
        bool, flag("--test-sheet", "Write only a sheet to hold to a light, which shows the offset.")
    ] = False,
    only: Annotated[list[str] | None, repeated("--only", "NAME", "Only this card.")] = None,
    kind: Annotated[
        list[str] | None,
        repeated("--kind", "KIND", "Only this kind of piece, as in a component's `holds`."),
    ] = None,
    new_only: NewOnlyOption = False,
    since: SinceOption = None,
    draft: Annotated[bool, flag("--draft", "Print a placeholder for a missing picture.")] = False,
    target: Annotated[
        Literal["paper", "tabletop-simulator"],
        typer.Option("--for", case_sensitive=False, help="Where the game is to be played."),
    ] = "paper",
    images_at: Annotated[
        str | None, option("--images-at", "URL", "Where you will upload a save's images.")
    ] = None,
    force: ForceOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Make the printer's images, a print-and-play PDF and the booklet, or a simulator's save."""
    from lu_lang.api.printing import PrintRun, print_pack, print_test_sheet

    shift = _millimetres(offset)
    if test_sheet:
        sheet = print_test_sheet(output, paper=paper, flip=flip, offset=shift, force=force)
        run = PrintRun([], [sheet.name], [], [])
    else:
        run = print_pack(
            pack,
            output,
            paper=paper,
            flip=flip,
            fold=fold,
            offset=shift,
            only=only or (),
            kinds=kind or (),
            new_only=new_only,
            since=since,
            draft=draft,
            target=target,
            images_at=images_at,
            force=force,
        )
    if format is Format.JSON:
        say_json({"folder": str(output), **_as_json(run)})
        return
    show_diagnostics(run.warnings, stderr=True)
    _tell(run, output, is_save=target != "paper")
    if target != "paper" and run.pieces:
        if images_at:
            say(f"Upload the files in {output / Path(run.pieces[0].front).parent} to {images_at}")
        else:
            say("Only this computer can see its images. To share it, add --images-at URL.")


def _millimetres(typed: str) -> tuple[float, float]:
    number = r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*(?:mm)?\s*"
    if both := re.fullmatch(f"{number}[, ]{number}", typed.replace("\N{MINUS SIGN}", "-")):
        return float(both[1]), float(both[2])
    hint = "Write millimetres across and down, as in --offset 1.5,-2. --test-sheet measures them."
    raise UsageError(f"`{typed}` isn't an offset.", hint)


def _as_json(run: "PrintRun") -> dict[str, object]:
    from lu_lang.terminal.diagnostics_json import diagnostics_json

    return {
        "documents": run.documents,
        "removed": run.removed,
        "strays": run.strays,
        "pieces": [piece._asdict() for piece in run.pieces],
        "retired": [piece._asdict() for piece in run.retired],
        **diagnostics_json(run.warnings),
    }


def _tell(run: "PrintRun", output: Path, is_save: bool) -> None:
    images = {file for piece in run.pieces for file in (piece.front, piece.back) if file}
    pictures = "images" if is_save else counted(len(images), "image")
    if written := [pictures] * bool(images) + run.documents:
        say(f"Wrote {listed(written)} to {output}.")
    else:
        say("Nothing is new or changed, so nothing was printed.")
    for file in run.removed:
        say(f"Removed {output / file}, which is out of date.")
    if run.strays:
        others = f"{counted(len(run.strays), 'image')} that this pack doesn't make"
        say(f"Left {others}: {listed(run.strays, most=4)}.")
    for kind, name, copies in run.retired:
        say(f"Take {copies} of the {kind} {quoted(name)} out of your copy.")
