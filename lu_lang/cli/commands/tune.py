from dataclasses import asdict
from typing import Annotated, Any

import typer

from lu_lang.cli import batches
from lu_lang.cli.options import Format, FormatOption, PackOption, flag, option, repeated
from lu_lang.cli.output import say, say_json
from lu_lang.diagnostics import UsageError

Texts = list[str] | None


def command(
    pack: PackOption = None,
    mission: Annotated[
        Texts, repeated("--mission -m", "NAME", "Needed if the pack has several.")
    ] = None,
    vary: Annotated[
        Texts, repeated("--vary", "FIELD", """What may change: 'health of "Rat King"'.""")
    ] = None,
    wins: Annotated[
        str | None, option("--wins", "RATE", "The win rate to aim at: 50% or 40%..65%.")
    ] = None,
    minutes: Annotated[
        str | None, option("--minutes", "N", "The mean length to aim at: 50 or 45..60.")
    ] = None,
    within: Annotated[
        float | None,
        option("--within", "N", "How near is near enough. By default 3 points, or 5% of the time."),
    ] = None,
    write: Annotated[bool, flag("--write", "Change the values in the pack's files.")] = False,
    party: Annotated[Texts, repeated("--party", "A,B", "By default, the suggested party.")] = None,
    heroes: Annotated[
        str | None, option("--heroes", "SIZES", "Meet the target at each size: 1..6 or 2,4.")
    ] = None,
    policy: Annotated[str, option("--policy", "WORDS", "As for `lu simulate`.")] = "best",
    bot: batches.BotOption = "sensible",
    set_: batches.SetOption = None,
    games: Annotated[
        int | None,
        option("--games", "N", "The fresh games that confirm it. By default, enough to tell."),
    ] = None,
    seed: batches.SeedOption = 0,
    jobs: batches.JobsOption = None,
    scheduler: batches.SchedulerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Find the smallest change to some fields that gives a win rate or a length."""
    from lu_lang.api.packs import load
    from lu_lang.api.simulation import Interrupted, Party
    from lu_lang.api.tuning import tune
    from lu_lang.cli.parties import party_in
    from lu_lang.tuning.text import curve_text, tuning_text

    starts = {name: start or None for name, start in map(batches.name_and_value, vary or ())}
    if len(starts) < len(vary or ()):
        raise UsageError("A field is varied twice.", "Give each one once.")
    loaded = load(pack)
    parties: list[Party] = [party_in(loaded, names) for names in party or ()]
    parties += [] if heroes is None else batches.party_sizes(heroes)
    try:
        tuning = tune(
            loaded,
            starts,
            mission,
            parties,
            policy,
            batches.settings_of(set_),
            wins=wins,
            minutes=minutes,
            within=within,
            write=write,
            bot=bot,
            games=games,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
        )
    except Interrupted as interruption:
        curve: Any = interruption.done
        say(f"Stopped after {sum(it.win_rate.total for it in curve):,} games.", stderr=True)
        if format is Format.JSON:
            say_json({"curve": list(map(asdict, curve)), "interrupted": True})
        elif curve:
            say(curve_text(curve, is_timed=wins is None))
        raise typer.Exit(batches.INTERRUPTED) from None
    if format is Format.JSON:
        say_json(asdict(tuning) | {"interrupted": False})
    else:
        say(tuning_text(tuning, write))
