"""Which way a bot goes."""

from collections.abc import Sequence
from random import Random

from lu_lang.engine.decisions import Action
from lu_lang.engine.setup import Setup
from lu_lang.engine.standing import full_health
from lu_lang.engine.table import Table
from lu_lang.playtest.policies import Policy
from lu_lang.rules.exploration import clamp
from lu_lang.rules.formulas import Place, compile_place_formula


class Guide:
    """Picks among the unused exits of the party's room, as a policy says."""

    def __init__(self, setup: Setup, policy: Policy) -> None:
        self._policy = policy
        self._scale = setup.mission.darkness_scale
        self.start(0)

    def start(self, seed: int) -> None:
        if self._policy.kind == "random":
            self._random = Random(f"{seed} exits").random

    def pick(self, table: Table, exits: Sequence[Action]) -> Action:
        policy, scale = self._policy, self._scale
        if policy.kind == "random":
            return exits[int(self._random() * len(exits))]
        dives = policy.until is not None and table.turn >= policy.until
        if policy.kind == "best":
            goal = _winning_darkness(table)
            if goal is None:
                fitness = party_fitness(table)
                goal = table.darkness + (1 if fitness > 0.7 else 0 if fitness > 0.5 else -1)
        elif policy.kind == "darker" or dives:
            goal = scale.high
        else:
            goal = scale.low if policy.kind == "lighter" else policy.darkness

        def miss(way: Action) -> int:
            return abs(clamp(table.darkness + table.room.exits[way.number].number, scale) - goal)

        return min(exits, key=miss)


def party_fitness(table: Table) -> float:
    """The share of its health that the party has left."""
    heroes = table.heroes
    return sum(hero.health for hero in heroes) / sum(full_health(table, hero) for hero in heroes)


def _winning_darkness(table: Table) -> int | None:
    win = table.setup.mission.win
    if win is None:
        return None
    holds = compile_place_formula(win)
    scale = table.settings.darkness_scale.numbers()
    winning = [level for level in scale if holds(Place(level, table.turn + 1))]
    return min(winning, key=lambda level: abs(level - table.darkness), default=None)
