from dataclasses import asdict
from typing import Annotated, Any

import typer

from lu_lang.cli import batches
from lu_lang.cli.options import Format, FormatOption, MissionsOption, PackOption, repeated
from lu_lang.cli.output import say, say_json
from lu_lang.diagnostics import UsageError


def command(
    pack: PackOption = None,
    mission: MissionsOption = None,
    party: Annotated[
        list[str] | None, repeated("--party", "A,B", "By default, the suggested party.")
    ] = None,
    heroes: Annotated[
        str | None,
        typer.Option(
            "--heroes", metavar="SIZES", help="Sizes of the suggested party: 1..6 or 2,4."
        ),
    ] = None,
    every_party: Annotated[
        bool, typer.Option("--every-party", help="Try every party of the sizes in --heroes.")
    ] = False,
    policy: Annotated[
        list[str] | None, repeated("--policy", "WORDS", "As for `lu simulate`.")
    ] = None,
    set_: Annotated[
        list[str] | None,
        repeated("--set", "FIELD=VALUES", """Try values: 'health of "Rat King"=12,15,18'."""),
    ] = None,
    bot: Annotated[
        list[str] | None, repeated("--bot", "NAME", f"Who plays: {batches.BOTS}.")
    ] = None,
    games: batches.GamesOption = None,
    seed: batches.SeedOption = 0,
    jobs: batches.JobsOption = None,
    scheduler: batches.SchedulerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Compare win rates over missions, parties, bots, exit policies, settings and cards' fields."""
    from lu_lang.api import simulation
    from lu_lang.api.packs import load
    from lu_lang.cli.parties import party_in
    from lu_lang.questions.simulation import games_or_usual
    from lu_lang.terminal.simulation import sweep_text

    if every_party and heroes is None:
        raise UsageError("--every-party needs a size.", "Add one, as in --heroes 4.")
    sizes = [] if heroes is None else batches.party_sizes(heroes)
    settings = {name: batches.alternatives(it) for name, it in batches.settings_of(set_).items()}
    loaded = load(pack)
    parties: list[simulation.Party] = [party_in(loaded, names) for names in party or ()]
    for size in sizes:
        parties += simulation.every_party(loaded, size) if every_party else [size]
    scores: Any
    stopped = False
    bots = [name for names in bot or () for name in batches.comma_list(names)]
    games = games_or_usual(games, bots, 200)
    effort: dict[str, Any] = {"games": games, "seed": seed, "jobs": jobs, "scheduler": scheduler}
    effort["bots"] = bots
    try:
        scores = simulation.sweep(loaded, mission or (), parties, policy or (), settings, **effort)
    except simulation.Interrupted as interruption:
        scores, stopped = interruption.done, True
        say(f"Stopped after {sum(score.games for score in scores):,} games.", stderr=True)
    if format is Format.JSON:
        say_json({"batches": [asdict(score) for score in scores], "interrupted": stopped})
    elif scores:
        say(sweep_text(scores))
    if stopped:
        raise typer.Exit(batches.INTERRUPTED)
