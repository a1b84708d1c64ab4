from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from lu_lang.cli import batches
from lu_lang.cli.options import (
    ForceOption,
    Format,
    FormatOption,
    MissionsOption,
    PackOption,
    SurveyGamesOption,
)
from lu_lang.cli.output import say, say_json, show_diagnostics
from lu_lang.diagnostics import ContentError
from lu_lang.wording.plain_text import paragraph

_VERDICTS = {True: "met", False: "not met", None: "undecided"}


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The .html file to write.")
    ] = Path("report.html"),
    pack: PackOption = None,
    mission: MissionsOption = None,
    bot: batches.BotOption = "sensible",
    bots: batches.BotsOption = None,
    games: SurveyGamesOption = None,
    seed: batches.SeedOption = 0,
    jobs: batches.JobsOption = None,
    scheduler: batches.SchedulerOption = None,
    force: ForceOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Write the design report: one HTML file that says what to change first, and why."""
    from lu_lang.api.reports import Interrupted, Report, report
    from lu_lang.report.assembly import vet_output

    vet_output(output, force=force)
    stopped = False
    try:
        made = report(
            pack,
            mission or (),
            games,
            bot=bot,
            all_bots=bool(bots),
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
        )
    except Interrupted as interruption:
        assert isinstance(interruption.done, Report)
        made, stopped = interruption.done, True
    made.save(output, force=force)
    if format is Format.JSON:
        results: dict[str, list[Any]] = {
            "advice": made.advice,
            "goals": made.goals,
            "missions": made.studies,
            "scenes": made.scenes,
        }
        data: dict[str, Any] = {key: [asdict(it) for it in each] for key, each in results.items()}
        data |= {"bots": made.bots and asdict(made.bots), "mistakes": len(made.mistakes)}
        say_json({"file": str(output), **data, "left_out": made.left_out, "interrupted": stopped})
    else:
        show_diagnostics(made.mistakes, stderr=True)
        for number, point in enumerate(made.advice, 1):
            say(paragraph(f"{number}. {point.text}"))
        for goal in made.goals:
            say(f"{goal.aim}: {_VERDICTS[goal.met]}.")
        for sentence in made.left_out:
            say(sentence)
        say(f"Wrote {output}{', of the pack without its mistakes' * bool(made.mistakes)}.")
    if stopped:
        raise typer.Exit(batches.INTERRUPTED)
    if made.mistakes:
        raise typer.Exit(ContentError.exit_status)
