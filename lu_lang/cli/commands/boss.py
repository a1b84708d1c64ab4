from typing import Annotated

import typer

from lu_lang.cli.options import Format, FormatOption, PackOption, option
from lu_lang.cli.output import say, say_json


def command(
    boss: Annotated[str | None, typer.Argument(help="By default, the mission's boss.")] = None,
    plan: Annotated[
        str, option("--plan", "PLAN", 'Such as "stay at 8 until turn 7, then dive".')
    ] = "dive",
    room: Annotated[
        str | None, option("--room", "ROOM", "Every room is this: a name, traits or none.")
    ] = None,
    heroes: Annotated[int, option("--heroes", "N", "The size of the party.")] = 1,
    pack: PackOption = None,
    mission: Annotated[
        str | None, option("--mission -m", "NAME", "By default, the boss's first.")
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show when a boss can come, when it will for a plan, and how strong it is by then."""
    from lu_lang.api.bosses import boss_odds
    from lu_lang.api.packs import load
    from lu_lang.terminal.bosses import boss_json, boss_text

    odds = boss_odds(load(pack), boss, mission, plan, room, heroes)
    if format is Format.JSON:
        say_json(boss_json(odds))
    else:
        say(boss_text(odds))
