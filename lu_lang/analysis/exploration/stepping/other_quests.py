"""A generous game doesn't follow every quest just because finishing any sets an effect off.

Instead, others may be finished in any new room, before or after each quest that it does follow.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from lu_lang.analysis.exploration.cutting.open_steps import Undecided
from lu_lang.analysis.exploration.stepping.directors import lookout
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.triggers import moment
from lu_lang.engine.state.context import EffectContext
from lu_lang.engine.state.table import Table


def finish_one(table: Table) -> None:
    for timing in ("before", "after"):
        carry_out(table, moment, f"{timing} a quest is completed")


@contextmanager
def finishing_at_will(table: Table, most: int) -> Iterator[None]:
    """For one move into a new room, in which so many may be finished."""

    def finish_some(context: EffectContext) -> None:
        nonlocal most
        while most and cast(Undecided, table.chance).either_way():
            most -= 1
            finish_one(table)

    places = range(len(table.quests) + 1 if most else 0)
    others = [lookout(table, finish_some) for _ in places]
    for at in reversed(places):
        table.quests.insert(at, others[at])
    yield
    for other in others:
        table.quests.remove(other)
