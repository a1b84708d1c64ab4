from typing import Annotated

import typer

from lu_lang.cli.options import Format, FormatOption, PackOption, flag
from lu_lang.cli.output import say, say_json

_WORDS = {True: "holds", False: "FAILS", None: "undecided"}


def command(
    claim: Annotated[str | None, typer.Argument(help="Only the claim with this name.")] = None,
    pack: PackOption = None,
    thorough: Annotated[
        bool, flag("--thorough", "Also let bots play the games that claims need.")
    ] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show the true value behind each claim.

    The exit status is 1 if one fails.
    """
    from lu_lang.api.claims import claims
    from lu_lang.api.packs import load

    rows = claims(load(pack), claim, play=thorough)
    if format is Format.JSON:
        say_json({"claims": [row._asdict() for row in rows]})
    elif not rows:
        say("No claim has a `that` yet.")
    else:
        for at, row in enumerate(rows):
            if at == 0 or rows[at - 1].claim != row.claim:
                say("\n" * (at > 0) + row.claim)
            say(f"  {_WORDS[row.holds]:<9}  {row.sentence}\n  {'':<9}  {row.truth}")
    if any(row.holds is False for row in rows):
        raise typer.Exit(1)
