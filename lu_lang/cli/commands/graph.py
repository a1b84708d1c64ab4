from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from lu_lang.cli.options import (
    ForceOption,
    Format,
    FormatOption,
    OneMissionOption,
    PackOption,
    option,
    repeated,
)
from lu_lang.cli.output import say, say_json
from lu_lang.diagnostics import UsageError
from lu_lang.english import listed


class View(StrEnum):
    DARKNESS = "darkness"
    ROOMS = "rooms"
    KEYS = "keys"
    QUEST = "quest"
    WEAPON = "weapon"
    MAP = "map"


_FILTERS = {
    View.DARKNESS: ("mission", "quest"),
    View.ROOMS: ("trait", "mission", "route", "to", "trap"),
    View.KEYS: ("mission",),
    View.QUEST: ("quest", "mission"),
    View.WEAPON: ("weapon", "slot"),
    View.MAP: ("mission", "seed", "tiles", "log"),
}
"""The options that each view takes. A name after the view stands for the first."""


def command(
    view: Annotated[View, typer.Argument(case_sensitive=False, help="What to draw.")],
    name: Annotated[
        str | None, typer.Argument(help="The mission, trait, quest or weapon to draw.")
    ] = None,
    output: Annotated[
        Path | None,
        option("--output -o", "FILE", "A .svg, .png, .pdf or .dot file. By default, VIEW.svg."),
    ] = None,
    pack: PackOption = None,
    mission: OneMissionOption = None,
    quest: Annotated[list[str] | None, repeated("--quest", "NAME", "Only this quest.")] = None,
    trait: Annotated[
        list[str] | None, repeated("--trait", "NAME", "Only rooms with this trait.")
    ] = None,
    weapon: Annotated[
        list[str] | None, repeated("--weapon", "NAME", "Only this weapon or armour.")
    ] = None,
    slot: Annotated[list[str] | None, repeated("--slot", "NAME", "Only this slot.")] = None,
    seed: Annotated[int | None, option("--seed", "N", "Deal the map with this shuffle.")] = None,
    tiles: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Deal only this many tiles.")
    ] = None,
    log: Annotated[
        Path | None, option("--log", "FILE", "Draw the map of this recorded game.")
    ] = None,
    route: Annotated[bool, typer.Option("--route", help="Draw the shortest win on a map.")] = False,
    to: Annotated[str | None, option("--to", "ROOM", "Draw the shortest way to this room.")] = None,
    trap: Annotated[bool, typer.Option("--trap", help="Draw the way into a soft lock.")] = False,
    force: ForceOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Draw Darkness, rooms, keys, quests' routes, weapons' slots or a map."""
    from lu_lang.api import graphs

    of_names = {"mission": mission, "quest": quest, "trait": trait, "weapon": weapon, "slot": slot}
    options = of_names | {"seed": seed, "tiles": tiles, "log": log}
    options |= {"route": route or None, "to": to, "trap": trap or None}
    taken = ("log",) if log and view is View.MAP else _FILTERS[view]
    for given, value in options.items():
        if value is not None and given not in taken:
            call = f"lu graph {view}" + " --log" * (taken == ("log",))
            hint = f"It takes {listed(f'--{each}' for each in taken)}."
            raise UsageError(f"`{call}` has no use for --{given}.", hint)
    if name and taken[0] in ("mission", "log") and options[taken[0]]:
        raise UsageError(f"The name `{name}` doesn't go with --{taken[0]}.", "Leave one out.")
    named = [name] if name else []
    match view:
        case View.DARKNESS:
            picture = graphs.darkness_graph(pack, mission or name, quest or ())
        case View.ROOMS:
            traits = named + (trait or [])
            picture = graphs.rooms_graph(pack, mission, traits, route=route, to=to, trap=trap)
        case View.KEYS:
            picture = graphs.keys_graph(pack, mission or name)
        case View.QUEST:
            picture = graphs.quest_graph(pack, mission, named + (quest or []))
        case View.WEAPON:
            picture = graphs.weapon_graph(pack, named + (weapon or []), slot or ())
        case View.MAP if log:
            picture = graphs.played_map_graph(pack, log)
        case View.MAP:
            picture = graphs.map_graph(pack, mission or name, seed or 0, tiles or 0)
    output = output or Path(f"{view}.svg")
    picture.save(output, force=force)
    if format is Format.JSON:
        say_json({"view": view, "file": str(output)})
    else:
        say(f"Wrote {output}.")
