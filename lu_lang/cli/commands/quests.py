from typing import Annotated

import typer

from lu_lang.cli.batches import JobsOption
from lu_lang.cli.options import Format, FormatOption, OneMissionOption, PackOption, flag
from lu_lang.cli.output import say, say_json


def command(
    quest: Annotated[str | None, typer.Argument(help="One quest, to see its routes.")] = None,
    pack: PackOption = None,
    mission: OneMissionOption = None,
    thorough: Annotated[
        bool, flag("--thorough", "Take longer, to narrow each chance as if it were asked alone.")
    ] = False,
    jobs: JobsOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Say which quests can be finished in which missions, how soon, and how likely."""
    from lu_lang.api.routes import quest_odds
    from lu_lang.terminal.quest_table import quest_routes_text, quest_table_text, quests_json
    from lu_lang.terminal.routes import places_in
    from lu_lang.workspace.finding import pack_root
    from lu_lang.workspace.loading import Workspace

    compilation = Workspace().load(pack_root(pack))
    rows = quest_odds(compilation.pack, mission, quest, thorough=thorough, jobs=jobs)
    if format is Format.JSON:
        say_json(quests_json(rows))
    else:
        text_of = quest_routes_text if quest else quest_table_text
        say(text_of(rows, places_in(compilation)))
