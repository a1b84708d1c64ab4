"""The part of `lu odds` that answers for checks and challenges."""

from collections.abc import Sequence

from lu_lang.cli.options import Format
from lu_lang.cli.output import say, say_json
from lu_lang.diagnostics import UsageError
from lu_lang.model.pack import Pack
from lu_lang.model.scenes import Challenge, Scene
from lu_lang.questions import dice_checks
from lu_lang.rules.dice_checks import needed_check
from lu_lang.terminal import dice_check_odds as render


def show_check_odds(
    pack: Pack, question: str, having: Sequence[str], darkness: int | None, format: Format
) -> None:
    subject, as_json = dice_checks.subject_of(pack, question), format is Format.JSON
    if subject is Scene:
        raise UsageError("A scene's odds come from playing it.", "Use `lu simulate --scene`.")
    if subject is Challenge:
        card = dice_checks.challenge_in(pack, question)
        heroes = dice_checks.challenge_odds(pack, question, having, darkness)
        if as_json:
            say_json(render.challenge_json(card.name, heroes))
        else:
            say(render.challenge_text(card.name, needed_check(pack, card), heroes))
    elif having or darkness is not None:
        option = "--with" if having else "--darkness"
        raise UsageError(f"{option} doesn't go with a number of dice.", "Name a challenge instead.")
    elif as_json:
        say_json(render.table_json(*dice_checks.check_table(pack, question)))
    else:
        say(render.table_text(*dice_checks.check_table(pack, question)))
