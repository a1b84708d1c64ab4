from typing import Annotated

import typer

from lu_lang.cli.options import Format, FormatOption, PackOption
from lu_lang.cli.output import say, say_json
from lu_lang.diagnostics import UsageError


def _option(name: str, metavar: str, help: str) -> object:
    return typer.Option(name, metavar=metavar, help=help)


Name = str | None
Names = list[str] | None
Count = int | None


def command(
    what: Annotated[
        Name,
        typer.Argument(help='Dice such as "2d6 + 1", or a weapon, figure, check or challenge.'),
    ] = None,
    attachments: Annotated[Names, _option("--with", "NAME", "An attachment. Repeat it.")] = None,
    against: Annotated[Name, _option("--against", "NAME", "A figure, or an armour.")] = None,
    wearing: Annotated[
        Names, _option("--wearing", "NAME", "The target's armour or other gear. Repeat it.")
    ] = None,
    held_by: Annotated[Name, _option("--held-by", "HERO", "Count this hero's effects.")] = None,
    deals: Annotated[Name, _option("--deals", "TYPE", "The damage type of bare dice.")] = None,
    turn: Annotated[int, _option("--turn", "N", "The turn.")] = 1,
    round: Annotated[int, _option("--round", "N", "The round of the fight.")] = 1,
    darkness: Annotated[Count, _option("--darkness", "N", "By default, the start's.")] = None,
    room: Annotated[Name, _option("--room", "ROOM", "A room's name, or a trait.")] = None,
    heroes: Annotated[int, _option("--heroes", "N", "The size of the party.")] = 1,
    versus: Annotated[Name, _option("--versus", "WHAT", "Another one to compare.")] = None,
    versus_with: Annotated[
        Names, _option("--versus-with", "NAME", "An attachment of the other one. Repeat it.")
    ] = None,
    best: Annotated[
        bool, typer.Option("--best", help="Rank the builds of the weapon, or of every weapon.")
    ] = False,
    top: Annotated[int, _option("--top", "N", "How many of the best to show.")] = 10,
    found_by: Annotated[
        Count, _option("--found-by", "N", "Rank only gear that can be had by this Darkness.")
    ] = None,
    pack: PackOption = None,
    mission: Annotated[
        Name, typer.Option("--mission", "-m", metavar="NAME", help="Count this mission's rules.")
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show the exact odds of dice or an attack, compare two, or rank the best builds."""
    from lu_lang.api.odds import Situation, best_builds, compare, odds
    from lu_lang.api.packs import load
    from lu_lang.cli.batches import progress_bar
    from lu_lang.render.odds import odds_json, odds_text

    comparing = versus is not None or bool(versus_with)
    ranking = best or found_by is not None
    if ranking and comparing:
        raise UsageError("Either rank builds or compare two, not both.")
    loaded = load(pack)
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
        from lu_lang.api.scenes import subject_of
        from lu_lang.cli.check_odds import show_check_odds

        if subject_of(loaded, what):
            if ranking or comparing or situation != Situation():
                raise UsageError("A check takes only --with.", "The other options are for attacks.")
            show_check_odds(loaded, what, attachments or (), format)
            return
    answer: object
    if ranking:
        with progress_bar("Ranking") as progress:
            answer = best_builds(
                loaded, what, attachments or (), situation, top, found_by, progress
            )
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
