from pathlib import Path
from typing import Annotated

import typer

from lu_lang.cli.options import (
    ForceOption,
    Format,
    FormatOption,
    MissionOption,
    PackOption,
    PartyOption,
    SceneOption,
)


def command(
    pack: PackOption = None,
    mission: MissionOption = None,
    scene: SceneOption = None,
    party: PartyOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed and choices give the same game.")
    ] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Let a bot play.")] = False,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Record the game, for `lu replay`.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
    force: ForceOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Play a mission or a scene in the terminal."""
    import os
    import secrets

    from lu_lang.api import games
    from lu_lang.api.packs import load
    from lu_lang.cli.output import say, say_json
    from lu_lang.diagnostics import ContentError, UsageError
    from lu_lang.model.scenes import Scene
    from lu_lang.wording.narration import divergence_text, game_json, story

    if format is Format.JSON and not auto:
        raise UsageError("A game at the keyboard has no JSON.", "Add --auto.")
    if mission and scene:
        raise UsageError("A game is either a mission or a scene.", "Leave one of the two out.")
    if resume and (mission or scene or party or seed is not None):
        raise UsageError("A saved game has its own mission, party and seed.", "Leave those out.")
    force = force or log == resume
    if log and not (force or auto) and os.path.lexists(log):
        raise UsageError(f"{log} already exists.", "Choose another name, or add --force.")
    content = load(pack)
    if resume:
        game, divergence = games.replay(content, resume)
        if divergence:
            raise ContentError(
                "\n".join(divergence_text(divergence)), "Restore the pack as it was."
            )
    else:
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        heroes = None if party is None else games.party_in(content, party)
        name = content.find(Scene, scene).name if scene else mission
        game = games.new_game(content, name, heroes, seed, record=True)
    if format is Format.TEXT:
        say(f"{game.setup.mission.name}, with seed {game.seed}.")
    if not auto:
        from lu_lang.cli.playing import Sitting

        Sitting(game, log or resume, resumed=bool(resume)).run()
        return
    try:
        game.play_out(games.SensibleBot(game.setup))
    finally:
        # Where a card stops the game, what led up to it is what the designer needs.
        if log:
            games.save_game(game, log, force)
        if format is Format.TEXT:
            say(story(games.entries_of(game)))
    if format is Format.JSON:
        say_json(game_json(game))
