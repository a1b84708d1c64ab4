from typing import Annotated

import typer

from lu_lang.cli.options import Format, FormatOption, PackOption
from lu_lang.cli.output import say, say_json


def command(
    kind: Annotated[str | None, typer.Argument(help="A kind such as `rooms`, for a table.")] = None,
    pack: PackOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """List what a pack holds."""
    from lu_lang.api.browsing import list_cards
    from lu_lang.authoring.listing import overview_text, table_text

    entries = list_cards(pack, kind)
    if format is Format.JSON:
        say_json({"cards": [entry._asdict() for entry in entries]})
    elif not entries:
        say("This pack has none yet. `lu new KIND NAME` adds one.")
    else:
        say(table_text(entries) if kind else overview_text(entries))
