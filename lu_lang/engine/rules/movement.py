"""Walking, jumping and being pushed."""

from lu_lang.engine.rules.presence import free_hex, put
from lu_lang.engine.rules.standing import cannot, move_of
from lu_lang.engine.rules.triggers import begin, finish
from lu_lang.engine.state.pieces import Figure
from lu_lang.engine.state.table import Table


def speed_of(table: Table, figure: Figure) -> int:
    """How far it can walk now."""
    if speed := figure.profile.speed:
        return speed
    if "cannot move" in figure.profile.hooks and cannot(table, figure, "move"):
        return 0
    move, width = move_of(table, figure), table.board.width
    speed = move if move < width else width
    if _has_steady_speed(table, figure):
        table.caches.profile_of(figure).speed = speed
    return speed


def _has_steady_speed(table: Table, figure: Figure) -> bool:
    """It comes of plain numbers alone, so only new cards, boosts or rules can change it."""
    script, hooks = figure.script, figure.profile.hooks
    if script.move is None and ("move" in script.values or not table.caches.rules):
        return False
    for _, hook in hooks.get("move", ()):
        if hook.constant is None:
            return False
    return "cannot move" not in hooks and not figure.boosts


def approach(table: Table, figure: Figure, goal: Figure, speed: int, reach: int = 1) -> int:
    """The hex at which a walk toward a figure ends."""
    board, occupants = table.board, table.occupants
    most = reach if reach < board.width else board.width
    for place in board.approaches(figure.hex, goal.hex, speed, most):
        if occupants[place] is None or occupants[place] is figure:
            return place
    return figure.hex


def move_to(table: Table, figure: Figure, place: int | None, how: str = "walk") -> None:
    if place is None or place == figure.hex:
        return
    hooks = figure.profile.hooks
    is_heeded = "before move" in hooks or "instead of move" in hooks
    if is_heeded and not begin(figure, "move", figure, table):
        return
    if figure.down or table.occupants[place]:
        return
    if table.is_watched:
        table.watcher.moved(figure, table.board.apart[figure.hex][place], how)
    put(table, figure, place)
    figure.moved_in = table.clock["round"]
    if "after move" in figure.profile.hooks:
        finish(figure, "move", figure, table)


def move_by_effect(
    table: Table, figure: Figure, heading: str, goals: list[Figure], hexes: int | None
) -> None:
    """Of several goals, the nearest counts."""
    if cannot(table, figure, "move"):
        return
    board = table.board
    goal = min(goals, key=lambda other: board.apart[figure.hex][other.hex])
    speed = speed_of(table, figure) if hexes is None else min(hexes, board.width)
    if heading == "toward":
        move_to(table, figure, approach(table, figure, goal, speed))
    elif heading == "away from":
        places = board.retreats(figure.hex, goal.hex, speed)
        move_to(table, figure, free_hex(table, places, figure))
    else:
        move_to(table, figure, approach(table, figure, goal, board.width), "jump")


def swap(table: Table, one: Figure, other: Figure) -> None:
    """Like a push it is no move, and a figure that can't be pushed stays where it is."""
    if one is other or cannot(table, one, "be pushed") or cannot(table, other, "be pushed"):
        return
    here, there = one.hex, other.hex
    for figure, place in ((one, there), (other, here)):
        put(table, figure, place)
        table.watcher.moved(figure, table.board.apart[here][there], "swap")


def shove(table: Table, figure: Figure, source: Figure, way: str, hexes: int) -> None:
    if figure is source or cannot(table, figure, "be pushed"):
        return
    moved = 0
    while moved < hexes and figure.hex != source.hex:
        place = table.board.shoved(figure.hex, source.hex, away=way == "push")
        if place is None or table.occupants[place]:
            break
        put(table, figure, place)
        moved += 1
    if moved:
        table.watcher.moved(figure, moved, way)
