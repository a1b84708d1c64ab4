"""Soft locks where there is more than keys and levers, so that the engine has to play each turn."""

from collections.abc import Iterator
from contextlib import suppress

from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.cutting.focus import Detail
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.goals import Winning
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.exploration.stepping.trees import Ready, leaves
from lu_lang.analysis.exploration.witnesses.routes import Way
from lu_lang.analysis.maps.dawdling import last_stops
from lu_lang.analysis.maps.game_tree import Blunder, GameTree
from lu_lang.analysis.maps.map_pack import MapPack
from lu_lang.analysis.maps.map_turns import MapTurns
from lu_lang.analysis.maps.trap_pack import TrapPack
from lu_lang.analysis.maps.traps import TOO_MANY, Trap, TrapVerdict
from lu_lang.english import listed, quoted
from lu_lang.model import aspects as a
from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.model.spelling import spell

_FEW_TILES, _MOST_TILES, _MOST_CARDS = 4, 12, 12
"""With more, trying every game is no use."""


def trap_in_play(dungeon: Dungeon, steps: int) -> TrapVerdict:
    with suppress(TooManyOutcomes):
        return next((it for it in _attempts(dungeon, steps) if not it.doubt), TOO_MANY)
    return TOO_MANY


def _attempts(dungeon: Dungeon, steps: int) -> Iterator[TrapVerdict]:
    """The cheapest first. Only trying every game can rule a soft lock out."""
    exact = TrapPack(dungeon, Detail.EXACT)
    decks = (it for it in ("encounter", "treasure") if exact.remembers(it))
    cards = sum(len(exact.deck_cards(it)) for it in decks)
    tiles = sum(room.copies for room in dungeon.rooms) * exact.holds_tiles
    if cards <= _MOST_CARDS and tiles <= _FEW_TILES:
        yield _in_every_game(exact, steps // 4)
    # Most of the work of dawdling is to walk back through a whole deck.
    share = steps if tiles else steps // 4
    yield _by_dawdling(TrapPack(dungeon, Detail.GENEROUS) if cards else exact, share, misses=0)
    if 0 < cards <= _MOST_CARDS:
        yield _by_dawdling(exact, share, misses=1)
    if cards <= _MOST_CARDS and tiles <= _MOST_TILES:
        yield _in_every_game(exact, steps)


def _in_every_game(small: TrapPack, steps: int) -> TrapVerdict:
    tree = _tree(small, steps)
    with suppress(OutOfEffort):
        tree.grow()
    if blunder := tree.blunder():
        return TrapVerdict(
            _trap_of(blunder, small.dungeon, small.dungeon.entrance.name, tree.is_whole)
        )
    return TrapVerdict() if tree.is_whole else TOO_MANY


def _by_dawdling(small: TrapPack, steps: int, misses: int) -> TrapVerdict:
    tree = _tree(small, steps)
    with suppress(OutOfEffort):
        for rooms, table in last_stops(small, misses):
            if blunder := tree.blunder_near(table, may_need_luck=bool(misses)):
                trap = _trap_of(blunder, small.dungeon, table.room.name, is_shortest=False)
                return TrapVerdict(trap._replace(rooms=(*rooms, *trap.rooms)))
    return TOO_MANY


def _tree(small: MapPack, steps: int) -> GameTree:
    return GameTree(MapTurns(small, Winning(), Effort(steps)), _horizon(small))


def _horizon(small: MapPack) -> int | None:
    """The turn past which no formula can tell one from another."""
    is_timed = any(small.bearing.tells(it) and it.within for it in small.dungeon.pack.quests)
    if small.dungeon.mission.boss or small.bearing.writes(a.TURN) or is_timed:
        return None
    if not small.follows_turn:
        return 0
    parts = list(phrases(tuple(it.phrases for it in small.bearing.kept)))
    turn = [it for it in parts if isinstance(it, f.Variable) and it.name == "turn"]
    bounds = [
        it.right.value
        for it in parts
        if isinstance(it, f.Compare)
        and it.left in turn
        and isinstance(it.right, f.Number)
        and "multiple" not in it.operator
    ]
    return max(bounds) + 1 if bounds and len(bounds) == len(turn) else None


def _trap_of(blunder: Blunder, dungeon: Dungeon, first: str, is_shortest: bool) -> Trap:
    """`first` is the room in which its tree starts."""
    way, move, cues, after = blunder
    rooms, lose = tuple(map(_room_of, way)), dungeon.mission.lose
    harm = "leaves no way to win" + (f" before `{spell(lose)}`." if lose else ".")
    if move is None:
        answer = cues[0].answer if cues else None
        words = [it for it in answer if isinstance(it, str)] if isinstance(answer, tuple) else []
        card = f" with {quoted(words[1])}" if words[1:] and words[1] else ""
        stops = [_room_of(it) for it in leaves(after) if isinstance(it, Ready)]
        rooms = (*rooms, *stops[:1]) or (first,)
        return Trap(rooms, None, None, f"A choice{card} {harm}", is_shortest)
    table = way[-1].point.situation.table
    here = quoted(table.room.name)
    if move.way is Way.BACK:
        beyond = table.room.parent.name if table.room.parent else None
        return Trap(rooms, None, beyond, f"Going back from {here} {harm}", is_shortest)
    taken = table.passage or table.room.exits[move.number]
    if beyond := taken.destination:
        there = quoted(beyond)
        does = f"Spending {quoted(taken.key)} on" if taken.key else f"Going from {here} to"
        does = f"{does} {there}"
    else:
        tiles = dict.fromkeys(quoted(it.name) for it in table.decks["room"].pile)
        left = f"only {listed(tiles, most=3)}" if tiles else "no tile"
        does = f"Leaving {here} by its {taken.number:+} exit, with {left} left,"
    at = move.number if 0 <= move.number < len(table.room.tile.exits) else None
    return Trap(rooms, at, beyond, f"{does} {harm}", is_shortest)


def _room_of(ready: Ready) -> str:
    return ready.point.situation.table.room.name
