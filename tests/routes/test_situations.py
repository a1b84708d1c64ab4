import inspect

from lu_lang.analysis.exploration.stepping.situations import TableKeys
from lu_lang.engine.state.pieces import Piece
from lu_lang.engine.state.table import Table

MACHINERY = """
    _seats agenda book caches chance copies fresh_cards health_may_change is_watched maker
    plans_at player running settle_fight stats_under_way watcher work id script wait
"""
ONLY_WITHIN_A_PART = """
    board borrowers boss extra_activations fleeing last_dice leaving occupants outcome round
    unclaimed
"""
FOLLOWED_ELSEWHERE = "boss_is_called coming_boss dungeon passage revealed turn"
TOLD_BY_OTHER_FIELDS = "heroes holder sides"


def test_every_field_of_a_table_tells_situations_apart_or_is_known_not_to():
    """A proof that took two different tables for one could be wrong."""
    excused = f"{MACHINERY} {ONLY_WITHIN_A_PART} {FOLLOWED_ELSEWHERE} {TOLD_BY_OTHER_FIELDS}"
    source = inspect.getsource(TableKeys)
    fields = {*Table.__slots__, *Piece.__slots__} - set(excused.split())
    assert not {field for field in fields if f".{field}" not in source}
