from lu_lang.cli.commands.print_ import NewOnlyOption, SinceOption
from lu_lang.cli.options import Format, FormatOption, PackOption
from lu_lang.cli.output import say, say_json


def command(
    pack: PackOption = None,
    new_only: NewOnlyOption = False,
    since: SinceOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Work out the sheets, price and weight of one copy of the game."""
    from lu_lang.printing.cost import cost_of
    from lu_lang.printing.cost_report import cost_json, cost_text

    cost = cost_of(pack, new_only=new_only, since=since)
    if format is Format.JSON:
        say_json(cost_json(cost))
    else:
        say(cost_text(cost))
