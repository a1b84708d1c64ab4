from typing import Annotated

import typer

from lu_lang.cli.batches import SetOption, settings_of
from lu_lang.cli.options import Format, FormatOption, PackOption, flag, option, repeated
from lu_lang.cli.output import say, say_json
from lu_lang.diagnostics import UsageError

Name = str | None
Names = list[str] | None
Count = int | None


def command(
    what: Annotated[
        Name,
        typer.Argument(help='Dice such as "2d6 + 1", or a weapon, figure, check or challenge.'),
    ] = None,
    attachments: Annotated[
        Names, repeated("--with", "NAME", "An attachment, or in a challenge a status or an item.")
    ] = None,
    against: Annotated[
        Name, option("--against", "NAME", "A figure, or an armour. By default, a plain target.")
    ] = None,
    wearing: Annotated[
        Names,
        repeated("--wearing", "NAME", "The target's gear. By default, a hero's starting armour."),
    ] = None,
    held_by: Annotated[
        Name, option("--held-by", "HERO", "Count this hero's effects. By default, anyone skilled.")
    ] = None,
    deals: Annotated[
        Name, option("--deals", "TYPE", "The damage type of bare dice, if not the default.")
    ] = None,
    turn: Annotated[int, option("--turn", "N", "The turn.")] = 1,
    round: Annotated[int, option("--round", "N", "The round of the fight.")] = 1,
    darkness: Annotated[Count, option("--darkness", "N", "By default, the start's.")] = None,
    room: Annotated[Name, option("--room", "ROOM", "A room's name, or traits with commas.")] = None,
    heroes: Annotated[int, option("--heroes", "N", "The size of the party.")] = 1,
    versus: Annotated[Name, option("--versus", "WHAT", "Another one to compare.")] = None,
    versus_with: Annotated[
        Names, repeated("--versus-with", "NAME", "An attachment of the other one.")
    ] = None,
    best: Annotated[
        bool, flag("--best", "Rank the builds of the weapon, or of every weapon.")
    ] = False,
    top: Annotated[int, option("--top", "N", "How many of the best to show.")] = 10,
    found_by: Annotated[
        Count, option("--found-by", "N", "Rank only gear that can be had by this Darkness.")
    ] = None,
    pack: PackOption = None,
    mission: Annotated[Name, option("--mission -m", "NAME", "Count this mission's rules.")] = None,
    set_: SetOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show the exact odds of dice or an attack, compare two, or rank the best builds."""
    from lu_lang.api.odds import Situation, best_builds, compare, odds
    from lu_lang.api.packs import load
    from lu_lang.questions.varying import varied
    from lu_lang.terminal.odds import odds_json, odds_text

    comparing = versus is not None or bool(versus_with)
    ranking = best or found_by is not None
    if ranking and comparing:
        raise UsageError(
            "--best and --found-by don't go with --versus.", "Rank builds, or compare two."
        )
    loaded = varied(load(pack), settings_of(set_), mission)
    situation = Situation(
        against=against,
        wearing=wearing or (),
        held_by=held_by,
        deals=deals,
        mission=mission,
        room=room,
        darkness=darkness,
        turn=turn,
        round=round,
        heroes=heroes,
    )
    if loaded.checks and what:
        from lu_lang.cli.dice_check_odds import show_check_odds
        from lu_lang.questions.dice_checks import subject_of

        if subject_of(loaded, what):
            if ranking or comparing or situation != Situation(darkness=darkness):
                raise UsageError(
                    "A check takes only --with and --darkness.",
                    "The other options are for attacks.",
                )
            show_check_odds(loaded, what, attachments or (), darkness, format)
            return
    answer: object
    if ranking:
        answer = best_builds(loaded, what, attachments or (), situation, top, found_by)
    elif what is None:
        raise UsageError("Say what to roll.", 'Try `lu odds "2d6 + 1"`, or `lu odds --best`.')
    elif comparing:
        first = odds(loaded, what, attachments or (), situation)
        answer = compare(first, odds(loaded, versus or what, versus_with or (), situation))
    else:
        answer = odds(loaded, what, attachments or (), situation)
    if format is Format.JSON:
        say_json(odds_json(answer))
    else:
        say(odds_text(answer))
