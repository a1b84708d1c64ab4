"""Time in a scene: each challenge that is faced is a round. In a mission these do nothing."""

from lu_lang.engine.rules import turns
from lu_lang.engine.rules.fights import end_round
from lu_lang.engine.rules.triggers import moment
from lu_lang.engine.state.table import Table


def next_round(table: Table) -> None:
    if table.setup.scene is None:
        return
    if table.round:
        end_round(table)
    test_scene_ending(table)
    table.round = table.round or 1
    table.clock["round"] += 1
    table.clock["activation"] += 1
    moment(table, "before a round starts")
    moment(table, "after a round starts")


def test_scene_ending(table: Table) -> None:
    if table.setup.scene:
        turns.test_ending(table, "scene")
