"""The chart of turns against Darkness, coloured by the chance that the boss appears."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.survey import Survey
from lu_lang.analysis.exploration.witnesses.routes import Witness
from lu_lang.english import listed
from lu_lang.graphs.axis import Axis
from lu_lang.graphs.canvas import Canvas, toward
from lu_lang.graphs.furniture import LegendEntry, swatch
from lu_lang.graphs.style import INK, MUTED, PAPER, RULE, boss_colour
from lu_lang.model.rooms import Room
from lu_lang.wording.palette import ink_on, percentages, signed

Chances = tuple[Fraction, Fraction]
_SOMETIMES = "#fff1d6"


def zone(
    canvas: Canvas, survey: Survey, masks: Sequence[int], axis: Axis, top: float, row: float
) -> None:
    """`masks` says where the party can be on each turn. Tall rows get their figures."""
    detailed = row >= 14
    for turn, mask in enumerate(masks):
        y = top + (turn + 0.5) * row
        if detailed or turn % 5 == 0:
            canvas.text((axis.left - 6, y), str(turn), 9, MUTED, "right")
        cells = [
            (darkness, _chances(survey, turn, darkness) if mask >> darkness & 1 else None)
            for darkness in axis.scale.numbers()
        ]
        for chances, group in groupby(cells, lambda cell: cell[1]):
            run = [darkness for darkness, _ in group]
            if chances is None:
                continue
            fill = boss_colour(chances[0]) if chances[0] or not chances[1] else _SOMETIMES
            centre = (axis.x((run[0] + run[-1]) / 2), y)
            size = (len(run) * axis.step - detailed, row - detailed + 0.3)
            label = percentages(chances) if detailed and chances[1] and size[0] >= 30 else ""
            canvas.shape("box", centre, size, fill, label=label, text_size=8.5)
            for darkness in run if chances[0] != chances[1] and not label else ():
                canvas.disc((axis.x(darkness), y), 1.1, ink_on(fill))


def _chances(survey: Survey, turn: int, darkness: int) -> Chances:
    return survey.boss_chances(turn, darkness) if turn else (Fraction(0), Fraction(0))


def descent(
    canvas: Canvas, dungeon: Dungeon, witness: Witness, axis: Axis, top: float, row: float
) -> None:
    """A route over the chart, with the exit that leads to each room."""
    here = (axis.x(dungeon.start), top + row / 2)
    node = canvas.disc(here, 5, INK)
    for turn, step in enumerate(witness, 1):
        there = (axis.x(step.darkness), top + (turn + 0.5) * row)
        label = "back" if step.exit == "back" else signed(step.exit)
        reached = canvas.disc(there, 8.5, PAPER, label, INK)
        ends = [toward(here, there, 8.5 if turn > 1 else 5), toward(there, here, 8.5)]
        canvas.line(ends, INK, 1.5, link=(node, reached))
        here, node = there, reached
        room = dungeon.pack.named(Room).get(step.room)
        shift = room.shift if room and step.is_new else 0
        if shift:
            at = (there[0] - 10, there[1] + 6)
            canvas.text(at, f"shift {signed(shift)}", 8.5, MUTED, "right")


def zone_keys(canvas: Canvas, everyone: Sequence[Survey]) -> list[LegendEntry]:
    keys: list[LegendEntry] = [
        (swatch(canvas, PAPER, edge=RULE), "out of reach"),
        (swatch(canvas, boss_colour(Fraction(0))), "safe"),
        (swatch(canvas, boss_colour(Fraction(1, 6)), "17"), ""),
        (swatch(canvas, boss_colour(Fraction(1, 2)), "50"), ""),
        (swatch(canvas, boss_colour(Fraction(5, 6)), "83"), ""),
        (swatch(canvas, boss_colour(Fraction(1)), "100"), "% chance of the boss"),
    ]
    telling = sorted({t for survey in everyone for kind in survey.boss_grounds for t in kind})
    if telling and len(everyone) > 1:
        keys.append((swatch(canvas, _SOMETIMES), "only in some rooms"))
        keys.append((lambda at: canvas.disc(at, 1.4, INK), "likelier in some rooms"))
    elif telling:
        meaning = f"depends on whether the room is {listed(telling, 'or')}"
        keys.append((swatch(canvas, _SOMETIMES, "0–33"), meaning))
    return keys
