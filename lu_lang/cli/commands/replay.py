from pathlib import Path
from typing import Annotated

import typer

from lu_lang.cli.options import Format, FormatOption, PackOption


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A log from `lu play --log`.")],
    pack: PackOption = None,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Only say if it agrees.")] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Tell a recorded game again, and check that it still goes the same way."""
    from lu_lang.api import games
    from lu_lang.api.packs import load
    from lu_lang.cli.output import say, say_json
    from lu_lang.wording.narration import divergence_text, game_json, story

    log = games.read_log(file)
    game, divergence = games.replay(load(pack), log)
    if format is Format.JSON:
        where = divergence and {"line": divergence.line, **divergence._asdict()}
        say_json({"verified": not divergence, "divergence": where, **game_json(game)})
    else:
        if not quiet:
            say(story(games.entries_of(game)[: divergence.position if divergence else None]) + "\n")
        if divergence:
            say("\n".join(divergence_text(divergence)))
        else:
            unfinished = "" if game.outcome else f" Go on with `lu play --resume {file}`."
            say(f"Every roll and event agrees with the log.{unfinished}")
    if divergence:
        raise typer.Exit(1)
