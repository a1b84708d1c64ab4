from typing import Annotated

import typer

from lu_lang.cli.options import Format, FormatOption, PackOption, option
from lu_lang.cli.output import say, say_json
from lu_lang.diagnostics import UsageError


def command(
    what: Annotated[
        str, typer.Argument(metavar="FOLDER|KIND", help="A new pack's folder, or a kind of card.")
    ],
    name: Annotated[str | None, typer.Argument(help="The new card's name.")] = None,
    extends: Annotated[
        str | None, option("--extends", "PACK", "Make an expansion of this pack.")
    ] = None,
    pack: PackOption = None,
    file: Annotated[str | None, option("--file", "FILE", "The file for the new card.")] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Start a pack, or add a card to one.

    For a pack: lu new my-game. For a card: lu new room "Cellar".
    """
    from lu_lang.model.kinds import KINDS

    if what.lower() == "settings":
        hint = "Write `settings { ... }` in any file. `lu explain settings` lists the fields."
        raise UsageError("Settings aren't a card.", hint)
    if name is None and what.lower() in KINDS:
        hint = f'Write `lu new {what} "Its Name"` or, for a pack in that folder, `lu new ./{what}`.'
        raise UsageError(f"The new {what.lower()} needs a name.", hint)
    if what.lower() == "expansion" and name and extends is None:
        raise UsageError("An expansion needs a pack to extend.", "Name one with --extends.")
    if name is None or what.lower() in ("pack", "expansion"):
        if pack or file:
            raise UsageError("--pack and --file are for a new card.", "See `lu new --help`.")
        _start_pack(name or what, extends, format)
    elif extends:
        raise UsageError("--extends is for a new pack.", "See `lu new --help`.")
    else:
        _add_card(what, name, pack, file, format)


def _start_pack(folder: str, extends: str | None, format: Format) -> None:
    from lu_lang.api.creating import new_pack
    from lu_lang.authoring.workflow import own_source
    from lu_lang.english import quoted

    made = new_pack(folder, extends)
    if format is Format.JSON:
        say_json(made._asdict())
        return
    say("\n  ".join([f"Made the pack {quoted(made.name)}:", *made.files]))
    if not own_source() and any(file.endswith(".yml") for file in made.files):
        say("\nFor checks on GitHub, write lu's git URL after LU_SOURCE in lu.yml.")
    steps = [f"cd {_for_the_shell(folder)}", "lu check"]
    if made.mission or extends is None:
        steps.append(f"lu play --mission {quoted(made.mission)}" if made.mission else "lu play")
    say("\n  ".join(["\nNext:", *steps]))


def _for_the_shell(word: str) -> str:
    """Windows's command prompt knows no single quotes."""
    import os
    from shlex import quote
    from subprocess import list2cmdline

    return list2cmdline([word]) if os.name == "nt" else quote(word)


def _add_card(kind: str, name: str, pack: str | None, file: str | None, format: Format) -> None:
    from lu_lang.api.creating import new_card
    from lu_lang.compile.scope import Key

    made = new_card(kind, name, pack, file)
    if format is Format.JSON:
        say_json(made._asdict())
    else:
        say(f"Added the {Key(made.kind, made.name)} at {made.file}:{made.line}.")
