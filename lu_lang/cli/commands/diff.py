from dataclasses import asdict
from enum import StrEnum
from typing import Annotated, Any

import typer

from lu_lang.cli import batches
from lu_lang.cli.options import MissionsOption, PackOption, SurveyGamesOption
from lu_lang.cli.output import say, say_json


class DiffFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"


def command(
    old: Annotated[
        str, typer.Argument(help="A folder, a bundled pack, a git revision, or REVISION:FOLDER.")
    ] = "HEAD",
    new: Annotated[
        str | None, typer.Argument(help="The same. By default, the pack as it stands.")
    ] = None,
    pack: PackOption = None,
    mission: MissionsOption = None,
    bot: batches.BotOption = "sensible",
    games: SurveyGamesOption = None,
    seed: batches.SeedOption = 0,
    jobs: batches.JobsOption = None,
    scheduler: batches.SchedulerOption = None,
    format: Annotated[
        DiffFormat, typer.Option("--format", help="Markdown suits a pull request.")
    ] = DiffFormat.TEXT,
) -> None:
    """Show what an edit changed: cards, findings, verdicts, odds and win rates."""
    from lu_lang.api.comparing import Comparison, Interrupted, diff
    from lu_lang.comparison.markdown import comparison_markdown
    from lu_lang.comparison.text import comparison_text

    stopped = False
    try:
        effort: dict[str, Any] = {"seed": seed, "jobs": jobs, "scheduler": scheduler}
        comparison = diff(old, new, pack, mission or (), games, bot=bot, **effort)
    except Interrupted as interruption:
        assert isinstance(interruption.done, Comparison)
        comparison, stopped = interruption.done, True
    if format is DiffFormat.JSON:
        say_json(asdict(comparison) | {"interrupted": stopped})
    else:
        say((comparison_text if format is DiffFormat.TEXT else comparison_markdown)(comparison))
    if stopped:
        raise typer.Exit(batches.INTERRUPTED)
