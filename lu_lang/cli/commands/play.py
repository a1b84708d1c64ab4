from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lu_lang.cli.batches import BotOption
from lu_lang.cli.options import (
    ForceOption,
    Format,
    FormatOption,
    MissionOption,
    PackOption,
    PartyOption,
    SceneOption,
)

if TYPE_CHECKING:
    from lu_lang.engine.game import Game
    from lu_lang.saved_games.save_file import SaveFile


def command(
    pack: PackOption = None,
    mission: MissionOption = None,
    scene: SceneOption = None,
    party: PartyOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed and choices give the same game.")
    ] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Let a bot play.")] = False,
    bot: BotOption = "sensible",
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
    from lu_lang.cli.parties import party_in
    from lu_lang.diagnostics import UsageError
    from lu_lang.model.scenes import Scene
    from lu_lang.saved_games.save_file import SaveFile
    from lu_lang.wording.narration import game_json, story

    if format is Format.JSON and not auto:
        raise UsageError("A game at the keyboard has no JSON.", "Add --auto.")
    if mission and scene:
        raise UsageError("A game is either a mission or a scene.", "Leave one of the two out.")
    if resume and (mission or scene or party or seed is not None):
        raise UsageError("A saved game has its own mission, party and seed.", "Leave those out.")
    if log and log != resume and not (force or auto) and os.path.lexists(log):
        raise UsageError(f"{log} already exists.", "Choose another name, or add --force.")
    file = SaveFile(log, force) if log else None
    if resume:
        game, resumed_file = _resumed(resume, pack)
        file = resumed_file if log in (None, resume) else file
    else:
        content = load(pack)
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        heroes = None if party is None else party_in(content, party)
        name = content.find(Scene, scene).name if scene else mission
        game = games.new_game(content, name, heroes, seed, record=True)
    player = games.make_bot(bot, game.setup)
    if format is Format.TEXT:
        say(f"{game.setup.mission.name}, with seed {game.seed}.")
    if not auto:
        from lu_lang.cli.playing import Sitting

        Sitting(game, player, file, resumed=bool(resume)).run()
        return
    try:
        game.play_out(player.player_of(game))
    finally:
        # Where a card stops the game, what led up to it is what the designer needs.
        if file and log == resume:
            file.save(game)
        elif log:
            games.save_game(game, log, force)
        if format is Format.TEXT:
            say(story(games.entries_of(game), game.setup.book.pack))
    if format is Format.JSON:
        say_json(game_json(game))


def _resumed(path: Path, pack: str | None) -> "tuple[Game, SaveFile]":
    from lu_lang.api.games import load_game
    from lu_lang.cli.output import say
    from lu_lang.saved_games.save_file import SaveFile

    file = SaveFile(path)
    log = file.read()
    game, divergence = load_game(log, pack)
    if pack and log.content:
        say("A saved game goes on with the cards that it was begun with.", stderr=True)
    if divergence:
        file.step_aside()
        say("\n".join(divergence.lines()), stderr=True)
        say(f"It goes on from the last choice before that, as {file.path}.", stderr=True)
    return game, file
