"""Soft locks: the shortest way into one, and the move that was the mistake."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.cutting.bearing import Detail
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.goals import Winning
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.exploration.stepping.turns import Ready
from lu_lang.analysis.exploration.witnesses.routes import Way
from lu_lang.analysis.maps.chart import BACK, Chart, Gate, Over, Position, bits
from lu_lang.analysis.maps.dawdling import last_stops
from lu_lang.analysis.maps.game_tree import Blunder, GameTree
from lu_lang.analysis.maps.levers import Uncharted
from lu_lang.analysis.maps.map_pack import MapPack
from lu_lang.analysis.maps.map_turns import MapTurns
from lu_lang.analysis.maps.regions import Regions, regions_of
from lu_lang.analysis.maps.trap_pack import TrapPack
from lu_lang.analysis.maps.trap_search import find_trap
from lu_lang.analysis.maps.walks import FAR, Walk, Walks, moves_in
from lu_lang.engine.state.dungeon import PASSAGE
from lu_lang.english import listed, quoted
from lu_lang.model import aspects as a
from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases

_FEW_TILES, _MOST_TILES, _MOST_CARDS = 4, 12, 12
"""With more, trying every game is no use."""
_DRAWN_DECKS = ("encounter", "treasure")


class Trap(NamedTuple):
    rooms: tuple[str, ...]
    """From the entrance to where the mistake is made."""
    exit: int | None
    """Its position in the last of them, if the mistake is to take one."""
    beyond: str | None
    """The room that the mistake leads to."""
    mistake: str
    is_shortest: bool = True


class TrapVerdict(NamedTuple):
    found: Trap | None = None
    doubt: str = ""
    """Why it is unknown whether there is one."""


_TOO_MANY = TrapVerdict(
    None, "There are too many ways to play it to try them all, and none that was tried is a trap."
)


def trap_on_chart(chart: Chart) -> TrapVerdict:
    """Raises `Uncharted`."""
    regions = regions_of(chart, Effort(limits.MAP_STEPS))
    try:
        if not regions.can_meet(chart.start) or (plan := find_trap(regions)) is None:
            return TrapVerdict()
    except OutOfEffort:
        plan = None
    if chart.levers.need_luck:
        # A win that hangs on a roll may never have been certain.
        raise Uncharted
    regions.effort = Effort(limits.MAP_STEPS // 2)
    walks, walk, is_shortest = Walks(chart, Effort(limits.MAP_STEPS // 30)), None, False

    def is_lost(end: Position | Over) -> bool:
        return not regions.can_meet(regions.own(end))

    with suppress(OutOfEffort):
        walk = plan and walks.along(plan, is_lost)
        walk = walks.shortest(is_lost, moves_in(walk) - 1 if walk else FAR) or walk
        is_shortest = True
    regions.effort = Effort(limits.MAP_STEPS)
    with suppress(OutOfEffort):
        if walk:
            positions = walks.positions(walk)
            last = next(at for at, end in enumerate(positions) if is_lost(end))
            return TrapVerdict(
                _trap_along(regions, walk[:last], positions[: last + 1], is_shortest)
            )
    return _TOO_MANY


def _trap_along(
    regions: Regions, walk: Walk, positions: list[Position | Over], is_shortest: bool
) -> Trap:
    names, step, (before, after) = regions.chart.names, walk[-1], positions[-2:]
    rooms = (names[0], *(names[it.to] for it in walk[:-1] if isinstance(it, Gate)))
    if not isinstance(step, Gate):
        mistake = f"Using {quoted(rooms[-1])} leaves no way to win."
        return Trap(rooms, None, None, mistake, is_shortest)
    assert isinstance(before, Position)
    mistake = _mistake(regions, step, regions.own(before), regions.own(after))
    return Trap(
        rooms, None if step.at in (BACK, PASSAGE) else step.at, names[step.to], mistake, is_shortest
    )


def _mistake(regions: Regions, gate: Gate, before: Position | Over, after: Position | Over) -> str:
    assert isinstance(before, Position)
    chart = regions.chart
    here, there = quoted(chart.names[gate.room]), quoted(chart.names[gate.to])
    if isinstance(after, Over):
        return f"Going from {here} to {there} loses the game."
    if gate.lock & ~before.paid:
        held = list(after.held)
        held[gate.key] += 1
        if plan := regions.plan(after._replace(held=tuple(held))):
            acts = [stage.act.what for stage in plan.stages]
            locks = [it for it in acts if isinstance(it, Gate) and it.lock and it.key == gate.key]
            wanted = quoted(chart.names[locks[-1].to]) if locks else "the door that asks for it"
            left = "too few" if len(locks) > 1 else "none"
            return (
                f"Spending {quoted(chart.items[gate.key])} on {there} leaves {left} for {wanted}."
            )
    missing = chart.helpful & ~after.entered & ~regions.region(after).position.entered
    if missing and regions.can_meet(chart.with_contents(after, missing)):
        for room in bits(missing):
            if regions.can_meet(chart.with_contents(after, missing & ~(1 << room))):
                missing &= ~(1 << room)
        counts = (zip(chart.items, chart.contents[room], strict=True) for room in bits(missing))
        items = dict.fromkeys(quoted(item) for held in counts for item, count in held if count)
        rooms = listed((quoted(chart.names[room]) for room in bits(missing)), most=3)
        behind = f"{listed(items, most=3)}, in {rooms}"
        return f"Going from {here} to {there} leaves no way back for {behind}."
    if after.levers is not chart.walked(before, 0).levers or chart.fateful & (
        after.entered ^ before.entered
    ):
        return f"Entering {there} now leaves no way to win."
    return f"Going from {here} to {there} leaves no way back, and no way on to a win."


def trap_in_tree(dungeon: Dungeon, steps: int) -> TrapVerdict:
    """For the suggested party. Only in small decks can every game be tried."""
    exact = TrapPack(dungeon, Detail.EXACT)
    cards = sum(len(exact.deck_cards(it)) for it in _DRAWN_DECKS if exact.remembers(it))
    tiles = sum(room.copies for room in dungeon.rooms) * exact.holds_tiles

    def in_every_game(steps: int) -> TrapVerdict:
        tree = _tree(exact, steps)
        with suppress(OutOfEffort):
            tree.grow()
        blunder = tree.blunder()
        is_decided = blunder or tree.is_whole
        return (
            TrapVerdict(blunder and _trap_of(blunder, tree.is_whole)) if is_decided else _TOO_MANY
        )

    def in_some_games(small: TrapPack, misses: int) -> TrapVerdict:
        tree = _tree(small, steps)
        with suppress(OutOfEffort):
            for rooms, table in last_stops(small, misses):
                if blunder := tree.blunder_near(table, bool(misses or dungeon.mission.boss)):
                    trap = _trap_of(blunder, is_shortest=False)
                    return TrapVerdict(trap._replace(rooms=(*rooms, *trap.rooms)))
        return _TOO_MANY

    def attempts() -> Iterator[TrapVerdict]:
        if cards <= _MOST_CARDS and tiles <= _FEW_TILES:
            yield in_every_game(steps // 4)
        yield in_some_games(TrapPack(dungeon, Detail.GENEROUS) if cards else exact, 0)
        if 0 < cards <= _MOST_CARDS:
            yield in_some_games(exact, 1)
        if cards <= _MOST_CARDS and tiles <= _MOST_TILES:
            yield in_every_game(steps)

    with suppress(TooManyOutcomes):
        return next((it for it in attempts() if not it.doubt), _TOO_MANY)
    return _TOO_MANY


def _tree(small: MapPack, steps: int) -> GameTree:
    return GameTree(MapTurns(small, Winning(), Effort(steps)), _horizon(small))


def _horizon(small: MapPack) -> int | None:
    """The turn past which no formula can tell one from another."""
    if small.dungeon.mission.boss or small.bearing.writes(a.TURN):
        return None
    if not small.follows_turn:
        return (
            None
            if any(small.bearing.tells(it) and it.within for it in small.dungeon.pack.quests)
            else 0
        )
    parts = list(phrases(tuple(it.phrases for it in small.bearing.kept)))
    turn = [it for it in parts if isinstance(it, f.Variable) and it.name == "turn"]
    limits_ = [
        it.right.value
        for it in parts
        if isinstance(it, f.Compare)
        and it.left in turn
        and isinstance(it.right, f.Number)
        and "multiple" not in it.operator
    ]
    is_timed = any(small.bearing.tells(it) and it.within for it in small.dungeon.pack.quests)
    return max(limits_) + 1 if limits_ and len(limits_) == len(turn) and not is_timed else None


def _trap_of(blunder: Blunder, is_shortest: bool) -> Trap:
    way, move, cues, _ = blunder
    rooms = tuple(_room_of(ready) for ready in way)
    if move is None:
        answer = cues[0].answer if cues else None
        words = [it for it in answer if isinstance(it, str)] if isinstance(answer, tuple) else []
        card = f" with {quoted(words[1])}" if words[1:] and words[1] else ""
        return Trap(rooms, None, None, f"A choice{card} leaves no way to win.", is_shortest)
    table = way[-1].point.situation.table
    here = quoted(table.room.name)
    if move.way is Way.BACK:
        beyond = table.room.parent.name if table.room.parent else None
        return Trap(
            rooms, None, beyond, f"Going back from {here} leaves no way to win.", is_shortest
        )
    taken = table.passage or table.room.exits[move.number]
    beyond = taken.destination
    there = quoted(beyond) if beyond else f"its {taken.number:+} exit"
    does = f"Going from {here} to {there}" if beyond else f"Leaving {here} by {there}"
    does = f"Spending {quoted(taken.key)} on {there}" if taken.key and beyond else does
    if taken.draws_a_tile and not table.decks["room"].pile:
        does += ", with no tile left,"
    at = move.number if 0 <= move.number < len(table.room.tile.exits) else None
    return Trap(rooms, at, beyond, f"{does} leaves no way to win.", is_shortest)


def _room_of(ready: Ready) -> str:
    return ready.point.situation.table.room.name
