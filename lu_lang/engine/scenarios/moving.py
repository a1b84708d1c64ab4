"""The way that a line of a scenario means."""

from lu_lang.engine.rules.finds import has_tile_for
from lu_lang.engine.rules.turns import way_of, ways_on
from lu_lang.engine.scenarios.staging import Failed
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.table import Table
from lu_lang.english import listed, quoted
from lu_lang.model.scenarios import GoesOn, GoesTo


def way_to(table: Table, room: str | None) -> Action | None:
    """With no name, to the entrance."""
    wanted = room or table.dungeon.rooms[0].name
    for way in ways_on(table):
        if wanted == (way.target.name if way.target else way_of(table, way).destination):
            return way
    return None


def way_wanted(table: Table, line: GoesTo | GoesOn) -> Action:
    ways = ways_on(table)
    if isinstance(line, GoesTo):
        way, where = way_to(table, line.room), quoted(line.room) if line.room else "the entrance"
    else:
        way, where = (
            next((it for it in ways if table.passage or it.verb == "exit"), None),
            "a new room",
        )
    if way is None:
        hint = f"It can only: {listed(map(str, ways), 'or')}." if ways else "It has no way on."
        raise Failed(f"No open way leads from {quoted(table.room.name)} to {where}.", hint)
    if way.verb == "exit" and not has_tile_for(table, way_of(table, way)):
        hint = 'A scenario starts with empty decks: `put "Room" on top of the room deck`.'
        raise Failed("The room deck has no tile for that exit.", hint)
    return way
