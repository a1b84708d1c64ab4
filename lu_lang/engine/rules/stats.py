"""The built-in numbers of figures and items, as effects read and change them."""

from collections.abc import Sequence

from lu_lang.engine.rules import standing
from lu_lang.engine.rules.gear import discard_item
from lu_lang.engine.rules.health import set_health
from lu_lang.engine.state.context import EffectContext, Select
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import Table


def stat_holders(context: EffectContext, select: Select, stat: str) -> Sequence[Piece]:
    """The party stands for its heroes, and an attachment or a status for what it is on."""
    found: list[Piece] = []
    for piece in select(context):
        if piece is context.table.party:
            found += context.table.heroes_left()
            continue
        while stat != "uses" and piece.host and piece.script.kind != "weapon":
            piece = piece.host
        found.append(piece)
    return found


def read_stat(table: Table, piece: Piece, stat: str) -> int:
    """0 where the piece has no such number."""
    figure = piece.holder
    if stat == "uses" or figure is None:
        return piece.uses or 0
    if stat == "reload":
        weapons = figure.items if piece is figure else [piece]
        return table.stats_under_way.get((piece, stat), sum(weapon.wait for weapon in weapons))
    if stat == "range":
        return standing.range_of(table, figure, piece)
    if stat == "hands":
        return standing.hands_of(table, figure, piece)
    if piece is not figure:
        return 0
    return figure.health if stat == "health" else _OF_FIGURES[stat](table, figure)


_OF_FIGURES = {
    "full health": standing.full_health,
    "move": standing.move_of,
    "actions": standing.actions_of,
}


def write_stat(table: Table, piece: Piece, stat: str, value: int, source: Piece) -> None:
    figure = piece.holder
    if figure is None or piece.gone:
        return
    if stat == "health":
        if isinstance(piece, Figure):
            set_health(table, piece, value, source)
        return
    change = value - read_stat(table, piece, stat)
    table.watcher.changed(stat, piece, value)
    if stat == "full health":
        if piece is figure:
            base = figure.base_health or standing.rules(table).hero_health
            figure.base_health = max(1, base + change)
            if figure.health:
                set_health(table, figure, figure.health + max(0, change), source)
    elif stat == "uses":
        if piece.uses is not None:
            piece.uses = value
            if value == 0:
                discard_item(table, piece)
    elif stat == "reload":
        piece.wait = value
    else:
        figure.boosts[piece, stat] = figure.boosts.get((piece, stat), 0) + change
        table.caches.stats_boosted(figure)
