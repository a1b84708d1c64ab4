from pathlib import Path
from typing import Annotated

import typer

from lu_lang.cli.options import Format, FormatOption


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A log from `lu play --log`.")],
    pack: Annotated[
        str | None,
        typer.Option(
            "--pack", "-p", metavar="PACK", help="Test the log against this pack as it is today."
        ),
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Only say if it agrees.")] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Tell a recorded game again, and check that it still goes the same way."""
    from lu_lang.api import games
    from lu_lang.cli.output import say, say_json
    from lu_lang.wording.narration import game_json, story

    log = games.read_log(file)
    if format is Format.TEXT and not quiet:
        # Before anything is played, so that a log tells its game whatever has become of its pack.
        say(story(log.entries) + "\n")
    game, divergence = games.replay(pack, log) if pack else games.load_game(log)
    if format is Format.JSON:
        where = divergence and {"line": divergence.line, **divergence._asdict()}
        told = game_json(game) | {"events": log.entries}
        say_json({"verified": not divergence, "divergence": where, **told})
    elif divergence:
        say("\n".join(divergence.lines()))
        if pack:
            say("Without --pack, the game is played with the cards that it had then.")
    else:
        unfinished = "" if game.outcome else f" Go on with `lu play --resume {file}`."
        say(f"Every roll and event agrees with the log.{unfinished}")
    if divergence:
        raise typer.Exit(1)
