"""A quest's routes and chances, shaped for drawing."""

from collections.abc import Iterable, Mapping
from math import ceil, floor
from typing import NamedTuple

from lu_lang.analysis.exploration.chances.prospects import Prospect
from lu_lang.analysis.exploration.explorer import Answer
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Tile
from lu_lang.numerals import per_hundred
from lu_lang.report.cells import BAD, COLD, GOOD, UNSURE, Cell, tint
from lu_lang.rules.exploration import entrance_of, start_darkness
from lu_lang.terminal.quest_table import ONCE_DRAWN
from lu_lang.terminal.routes import caveats, notes_text, start_text, way_text

_EVEN = 0.4
"""A chance above this is tinted as good, and one below it as bad."""


class Stop(NamedTuple):
    way: str
    tile: Tile | None
    darkness: int
    across: float
    """How far along the mission's scale, in percent."""
    notes: str = ""


class Route(NamedTuple):
    missions: list[str]
    answer: Answer
    start: str
    stops: tuple[Stop, ...]
    """From the entrance. There are none if no route is known."""


def routes_of(prospects: Mapping[str, Prospect], pack: Pack) -> list[Route]:
    """Missions that share a route, or a reason for having none, are taken together."""
    alike: dict[object, Route] = {}
    for name, (answer, *_) in prospects.items():
        stops = _stops(pack, name, answer) if answer.verdict == "possible" else ()
        start = start_text(answer)
        key = (stops, start, answer.verdict, answer.reason)
        alike.setdefault(key, Route([], answer, start, stops)).missions.append(name)
    return list(alike.values())


def _stops(pack: Pack, name: str, answer: Answer) -> tuple[Stop, ...]:
    mission, tiles = pack.mission(name), pack.named(Tile)
    scale, start = mission.darkness_scale, start_darkness(mission)

    def across(darkness: int) -> float:
        return round(100 * (darkness - scale.low) / max(1, scale.high - scale.low), 1)

    return (
        Stop("start", entrance_of(pack, mission), start, across(start)),
        *(
            Stop(
                way_text(step),
                tiles.get(step.room),
                step.darkness,
                across(step.darkness),
                notes_text(step, turn == len(answer.witness), is_quest=True),
            )
            for turn, step in enumerate(answer.witness, 1)
        ),
    )


def assumptions(prospects: Iterable[Prospect]) -> str:
    prospects = list(prospects)
    sampled = [it.chance for it in prospects if it.chance and it.chance.confidence < 1]
    ranges = [f"A range is {chance.sureness}." for chance in sampled[:1]]
    return " ".join([ONCE_DRAWN, *ranges, *caveats(prospects)])


def chance_cell(prospect: Prospect) -> Cell:
    chance = prospect.chance
    if prospect.answer.verdict == "impossible":
        return Cell("no", tint(BAD, 1), order=-1)
    if chance is None:
        return Cell("?", tint(UNSURE, 0.6), order=-0.5)
    low, high = floor(100 * chance.low), ceil(100 * chance.high)
    text = "<1" if high == 1 else ">99" if low == 99 else f"{low}–{high}"
    text = per_hundred(chance.low) if chance.low == chance.high else text
    middle = (chance.low + chance.high) / 2
    if chance.low < _EVEN / 2 and chance.high > 1.5 * _EVEN:
        colour = tint(COLD, 0.1)
    elif middle < _EVEN:
        colour = tint(BAD, 0.8 * (1 - middle / _EVEN))
    else:
        colour = tint(GOOD, (middle - _EVEN) / (1 - _EVEN))
    return Cell(f"{text}%", colour, order=middle)
