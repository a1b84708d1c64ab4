from lu_lang.cli.options import Format, FormatOption, PackOption
from lu_lang.cli.output import say, say_json


def command(pack: PackOption = None, format: FormatOption = Format.TEXT) -> None:
    """Work out the sheets, price and weight of one copy of the game."""
    from lu_lang.api.packs import load
    from lu_lang.printing.cost import cost_of
    from lu_lang.printing.cost_report import cost_json, cost_text

    cost = cost_of(load(pack))
    if format is Format.JSON:
        say_json(cost_json(cost))
    else:
        say(cost_text(cost))
