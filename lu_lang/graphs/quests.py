"""The shortest route that draws a quest and finishes it."""

from collections.abc import Sequence
from typing import NamedTuple

from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.explorer import Answer
from lu_lang.analysis.exploration.masks import mask_of
from lu_lang.analysis.exploration.witnesses.routes import Step
from lu_lang.graphs import furniture as page
from lu_lang.graphs import style
from lu_lang.graphs.axis import Axis, axis_of
from lu_lang.graphs.canvas import Canvas, toward
from lu_lang.graphs.lettering import short
from lu_lang.graphs.targets import target_mask, wanted
from lu_lang.graphs.tiles import colours_of, exit_badge, one_way_door, tile_keys
from lu_lang.model.items import Quest
from lu_lang.model.rooms import Room, Tile
from lu_lang.rules.exploration import actual_traits
from lu_lang.terminal.routes import stage_text
from lu_lang.wording.palette import blend, signed, trait_colours

MOST_QUESTS = 24
_ROW = 32
_STOP = 10
_CHART = 330
_DRAW_BAND = blend(style.DRAW, style.PAPER, 0.75)
_TARGET_BAND = blend(style.TARGET, style.PAPER, 0.55)


class Route(NamedTuple):
    quest: Quest
    dungeon: Dungeon
    answer: Answer


def quests_picture(routes: Sequence[Route], note: str) -> Canvas:
    canvas = Canvas("quest")
    names = [step.room for route in routes for step in route.answer.witness]
    left = 84 + page.widest([*names, *(route.dungeon.entrance.name for route in routes)], 11, 130)
    axes = [axis_of(route.dungeon.scale.range, left, _CHART) for route in routes]
    room = max(axis.right for axis in axes) + 84
    across = 1 if len(routes) < 3 else 2
    width = across * (room + 30) - 30
    name = "Quest routes" if len(routes) > 1 else "Quest route"
    y = page.title(
        canvas, name, f"The shortest way, given the luckiest shuffle and rolls.{note}", width
    )
    for first in range(0, len(routes), across):
        for column, route in enumerate(routes[first : first + across]):
            with canvas.moved(column * (room + 30), y):
                _panel(canvas, route, axes[first + column], room)
        y = canvas.bottom + 24
    keys: list[page.LegendEntry] = [
        (page.swatch(canvas, _DRAW_BAND), "where the quest can be drawn"),
        (page.swatch(canvas, _TARGET_BAND), "where it can be met"),
        (page.stroke(canvas, style.INK, 1.5, arrow=True), "to a new room"),
        (page.stroke(canvas, style.ALARM, 0.8, arrow=True), "to one already on the table"),
        (
            lambda at: canvas.disc(at, 9, style.NO_TRAIT, "7", style.INK),
            "Darkness, in the trait's colour",
        ),
        *tile_keys(canvas),
    ]
    page.legend(canvas, keys, width)
    return canvas


def _panel(canvas: Canvas, route: Route, axis: Axis, width: float) -> None:
    quest, dungeon, answer = route
    canvas.line([(0, 0), (width, 0)], style.RULE)
    canvas.text((0, 17), short(quest.name), 15, bold=True)
    find = f"Find: {'; then '.join(wanted(quest))}." if quest.find else ""
    y = page.paragraph(canvas, (0, 37), find, width, 10.5, style.INK)
    verdict = f"{answer.verdict.capitalize()} in {short(dungeon.mission.name)}. {answer.reason}"
    colour = style.MUTED if answer.witness else style.ALARM
    y = page.paragraph(canvas, (0, y), verdict.replace("`", ""), width, 10.5, colour) + 10
    axis.ruler(canvas, y)
    for x, words in ((0, "Turn"), (31, "Exit"), (66, "Room")):
        canvas.text((x, y), words, 9, style.MUTED)
    steps = (Step(0, dungeon.entrance.name, dungeon.start), *answer.witness)
    top = y + 10
    _bands(canvas, route, axis, top)
    if answer.witness:
        _steps(canvas, dungeon, steps, axis, top)


def _bands(canvas: Canvas, route: Route, axis: Axis, top: float) -> None:
    """Each stage shades the turns on which the party is looking for it."""
    quest, dungeon, answer = route
    masks = [mask_of(quest.darkness.numbers() if quest.darkness else ())]
    met = [turn for turn, step in enumerate(answer.witness, 1) if step.meets is not None]
    if answer.witness and len(met) != 1 + len(quest.find):
        # An effect has given the quest or finished it, so its rooms have no turns of their own.
        return
    for at, wish in enumerate(quest.find):
        previous = answer.witness[met[at] - 1].darkness if met else None
        masks.append(target_mask(dungeon, wish, previous))
    first = 1 if met else 0
    for stage, mask in enumerate(masks):
        last = met[stage] if met else stage
        fill = _TARGET_BAND if stage else _DRAW_BAND
        axis.bands(canvas, mask, top + first * _ROW + 1, (last + 1 - first) * _ROW - 2, fill)
        if not met:
            words = f"Stage {stage}" if stage and len(masks) > 2 else "Met" if stage else "Drawn"
            canvas.text((66, top + (stage + 0.5) * _ROW), words, 11)
        first = last + 1


def _steps(canvas: Canvas, dungeon: Dungeon, steps: Sequence[Step], axis: Axis, top: float) -> None:
    tiles, colours = dungeon.pack.named(Tile), trait_colours(dungeon.pack)
    here, node = (0.0, 0.0), ""
    for turn, step in enumerate(steps):
        y = top + (turn + 0.5) * _ROW
        tile = dungeon.entrance if step.room == dungeon.entrance.name else tiles[step.room]
        traits = sorted(actual_traits(tile.traits, dungeon.boss_traits))
        canvas.text((10, y), str(turn), 11, style.MUTED, "centre")
        if step.exit == "back":
            canvas.text((40, y), "back", 9.5, align="centre", bold=True)
        elif turn:
            exit_badge(canvas, (40, y), step.exit)
        shift = tile.shift if isinstance(tile, Room) and turn and step.is_new else 0
        notes = [*traits, *[f"shift {signed(shift)}"] * bool(shift), *["again"] * step.again]
        level = y - 6 * bool(notes)
        taken = canvas.text((66, level), short(step.room), 11, bold=step.meets is not None)
        canvas.text((66, y + 7), short(", ".join(notes)), 9, style.MUTED)
        if isinstance(tile, Room) and tile.one_way:
            one_way_door(canvas, (78 + taken, level))
        there = (axis.x(step.darkness), y)
        stop = canvas.disc(
            there, _STOP, colours_of(traits, colours)[0], str(step.darkness), style.INK
        )
        if turn:
            ends = [toward(here, there, _STOP), toward(there, here, _STOP)]
            colour, pen = (style.INK, 1.5) if step.is_new else (style.ALARM, 0.8)
            canvas.line(ends, colour, pen, arrow=True, link=(node, stop))
        canvas.text((axis.right + 8, y), stage_text(step, turn == len(steps) - 1), 10, bold=True)
        here, node = there, stop
