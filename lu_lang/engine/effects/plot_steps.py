"""What the steps on exits, on the party's next move, on the boss and on a quest's stage do."""

from collections.abc import Callable

from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.effects.steps import compile_step, count_of
from lu_lang.engine.rules import doors, quests
from lu_lang.engine.rules.fights import arrive
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.presence import place_figure
from lu_lang.engine.state.context import EffectContext, Run
from lu_lang.engine.state.dungeon import PlacedExit, PlacedRoom, unprinted_exit
from lu_lang.engine.state.pieces import PARTY, HeldQuest
from lu_lang.model import exits
from lu_lang.model import steps as s
from lu_lang.model.base import construct
from lu_lang.model.figures import Boss, Monster
from lu_lang.rules.doors import moved_number, tile_named
from lu_lang.rules.exploration import clamp

Picked = list[tuple[str, int, PlacedExit]]
"""Each exit with the name of its room and its place there."""


def _own_room(context: EffectContext) -> PlacedRoom:
    return context.this if isinstance(context.this, PlacedRoom) else context.table.room


def _exit_lists(context: EffectContext, name: str | None) -> list[tuple[str, list[PlacedExit]]]:
    if name is None:
        room = _own_room(context)
        return [(room.name, room.exits)]
    tile = tile_named(context.table.book.pack, name)
    return [(name, ways) for ways in context.table.dungeon.exits_of(tile)]


def picking_exits(wanted: s.Exits) -> Callable[[EffectContext], Picked]:
    def leading(context: EffectContext, room: str | None, to: str | None) -> Picked:
        return [
            (name, at, way)
            for name, ways in _exit_lists(context, room)
            for at, way in enumerate(ways)
            if to in (None, way.destination) and not (wanted.unused and way.is_used)
        ]

    def pick(context: EffectContext) -> Picked:
        picked = leading(context, wanted.room, wanted.to)
        for name, _, way in list(picked) if wanted.both_ways else ():
            if way.destination:
                picked += [it for it in leading(context, way.destination, name) if it not in picked]
        return picked

    return pick


@compile_step.register
def _work_exits(step: s.WorkExits, formulas: Formulas) -> Run:
    pick = picking_exits(step.exits)

    def run(context: EffectContext) -> None:
        for room, at, way in pick(context):
            doors.work(context.table, room, at, way, step.verb)

    return run


@compile_step.register
def _work_way_back(step: s.WorkWayBack, formulas: Formulas) -> Run:
    def run(context: EffectContext) -> None:
        table, room = context.table, _own_room(context)
        if room.parent is None:
            return
        if room.is_cut_off != (step.verb == "close"):
            room.is_cut_off = not room.is_cut_off
            table.watcher.way_back_changed(room, not room.is_cut_off)
        for at, way in enumerate(room.exits):
            if way.leads_to is room.parent:
                doors.work(table, room.name, at, way, step.verb)

    return run


@compile_step.register
def _change_exits(step: s.ChangeExits, formulas: Formulas) -> Run:
    pick, amount = picking_exits(step.exits), formulas.amount(step.amount)

    def run(context: EffectContext) -> None:
        table, by = context.table, amount(context) * (1 if step.way == "raise" else -1)
        for room, at, way in pick(context):
            number = moved_number(way.number, by, table.settings.darkness_scale)
            # The room beyond keeps its Darkness, so the number has done its work.
            if number != way.number and way.leads_to is None:
                way.number = number
                table.revealed.clear()
                table.watcher.exit_changed(room, at, way.destination, "changed", number)

    return run


@compile_step.register
def _add_exit(step: s.AddExit, formulas: Formulas) -> Run:
    printed = construct(
        exits.Exit, {"number": step.number, "to": step.to, "spending": step.spending}
    )

    def run(context: EffectContext) -> None:
        table = context.table
        for room, ways in _exit_lists(context, step.room):
            if room != step.to and table.dungeon.add_exit(ways, printed):
                table.revealed.clear()
                table.watcher.exit_changed(room, len(ways) - 1, step.to, "added", step.number)

    return run


@compile_step.register
def _send_to(step: s.SendTo, formulas: Formulas) -> Run:
    printed = construct(exits.Exit, {"number": 0, "to": step.room})

    def run(context: EffectContext) -> None:
        dungeon = context.table.dungeon
        room = dungeon.room_named(step.room) if step.room else dungeon.rooms[0]
        doors.send(context.table, PlacedExit(printed, 0, 0, room))

    return run


@compile_step.register
def _send_back(step: s.SendBack, formulas: Formulas) -> Run:
    count = count_of(step.rooms, formulas)

    def run(context: EffectContext) -> None:
        way, room, left = unprinted_exit(), context.table.room, count(context)
        while left and room.parent:
            room, left = room.parent, left - 1
        way.leads_to = room
        doors.send(context.table, way)

    return run


@compile_step.register
def _send_on(step: s.SendOn, formulas: Formulas) -> Run:
    darkness = step.darkness and formulas.amount(step.darkness)

    def run(context: EffectContext) -> None:
        table, way = context.table, unprinted_exit()
        if darkness:
            way.darkness = clamp(darkness(context), table.settings.darkness_scale)
        doors.send(table, way)

    return run


@compile_step.register(s.CallBoss | s.ChooseBoss)
def _boss(step: s.CallBoss | s.ChooseBoss, formulas: Formulas) -> Run:
    boss = formulas.book.pack.named(Boss).get(step.boss or "")

    def run(context: EffectContext) -> None:
        table = context.table
        if table.boss:
            return
        if boss and boss is not table.coming_boss:
            table.coming_boss = boss
            table.watcher.boss_chosen(boss)
        if isinstance(step, s.CallBoss) and table.coming_boss:
            table.boss_is_called = True

    return run


@compile_step.register
def _recruit(step: s.Recruit, formulas: Formulas) -> Run:
    card = formulas.book.pack.named(Monster)[step.figure]

    def run(context: EffectContext) -> None:
        if figure := place_figure(context.table, context.table.book.script(card), PARTY):
            figure.stays = True
            arrive(context.table, figure)

    return run


@compile_step.register
def _advance(step: s.AdvanceQuest, formulas: Formulas) -> Run:
    select = formulas.selectors.select(step.quest)

    def run(context: EffectContext) -> None:
        for quest in select(context):
            if isinstance(quest, HeldQuest):
                carry_out(context.table, quests.advance, quest)

    return run
