"""Stands in for the fights, in tests that are about the dungeon."""

from lu_lang.engine.rules.flow import end_game
from lu_lang.engine.rules.presence import remove_figure
from lu_lang.engine.state.pieces import MONSTERS


def win_unhurt(table):
    """For `Table.settle_fight`: the monsters are gone before the first round."""
    if table.boss:
        end_game(table, "won", "boss defeated")
    for monster in list(table.sides[MONSTERS]):
        remove_figure(table, monster)
