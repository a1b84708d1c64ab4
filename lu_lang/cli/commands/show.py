from typing import Annotated

import typer

from lu_lang.cli.options import Format, FormatOption, PackOption, option
from lu_lang.cli.output import say, say_json


def command(
    name: Annotated[str, typer.Argument(help="A name or an alias, in any letter case.")],
    kind: Annotated[
        str | None, option("--kind", "KIND", "Only this kind, where several share a name.")
    ] = None,
    pack: PackOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show a card: what it says, its odds, and what uses it."""
    from lu_lang.api.browsing import show
    from lu_lang.authoring.listing import description_json, description_text

    found = show(name, pack, kind)
    if format is Format.JSON:
        say_json({"cards": [description_json(description) for description in found]})
    else:
        say("\n\n".join(map(description_text, found)))
