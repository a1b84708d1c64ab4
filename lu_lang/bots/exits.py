"""Which way a bot goes."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from typing import TYPE_CHECKING, cast

from lu_lang.bots.forecast import Forecast
from lu_lang.bots.objectives import Navigator
from lu_lang.bots.policies import Policy
from lu_lang.bots.tactics import party_fitness
from lu_lang.bots.worth import Worth
from lu_lang.engine.rules.standing import actions_of, full_health
from lu_lang.engine.rules.turns import way_of
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.dungeon import PlacedRoom
from lu_lang.engine.state.table import Table
from lu_lang.model.items import Quest
from lu_lang.model.rooms import Room
from lu_lang.rules.exploration import actual_traits, next_darkness

if TYPE_CHECKING:
    from lu_lang.bots.plan import ExitPlan

_QUEST_WORTH = 0.5
"""On the plan's scale, for a lone hero. It allows for the rooms after this one too."""
_RELUCTANCE = 0.05
"""What going back must gain, since the plan takes the old room's exits for fresh ones."""


class Guide:
    """It sees what players see: the exits' numbers, and the next tile only if it is revealed."""

    def __init__(self, setup: Setup, policy: Policy, worth: Worth, whims: float = 0) -> None:
        """`whims` is the share of new rooms to which it takes any exit, in place of the best."""
        self._setup, self._policy, self._whims = setup, policy, whims
        self._scale = setup.mission.darkness_scale
        self._forecast = forecast = Forecast(setup, worth)
        shifts = Counter(tile.shift for tile in forecast.tiles)
        self._shifts = tuple((shift, n / len(forecast.tiles)) for shift, n in shifts.items())
        self._arrivals = cache(self._arrivals_by)
        self._plan_for = lru_cache(maxsize=32)(self._make_plan)
        self._plan: ExitPlan | None = None
        """For the party as it stood at its first choice."""
        navigator = Navigator(setup)
        self._navigator = navigator if navigator.is_needed else None
        self.seed(0)

    def seed(self, seed: int) -> None:
        if self._policy.kind == "random" or self._whims:
            self._random = Random(f"{seed} exits").random

    def start(self) -> None:
        self._plan = None
        if self._navigator:
            self._navigator.start()

    def boss_is_near(self, table: Table) -> bool:
        return self._forecast.boss_comes(table.darkness + 1, table.turn + 1) > 0.1

    def pick(self, table: Table, ways: Sequence[Action]) -> Action:
        if self._navigator:
            if self._policy.kind == "random" and not any(way.verb == "exit" for way in ways):
                return ways[int(self._random() * len(ways))]
            if self._policy.kind != "random":
                ways = self._navigator.narrow(table, ways)
            if len(ways) == 1:
                return ways[0]
        exits = [way for way in ways if way.verb == "exit"]
        if not exits:
            return ways[-1]
        if self._policy.kind == "best":
            if self._whims and self._random() < self._whims:
                return exits[int(self._random() * len(exits))]
            self._plan = self._plan or self._plan_for(
                sum(full_health(table, hero) for hero in table.heroes),
                sum(actions_of(table, hero) for hero in table.heroes) or 1,
            )
            return self._best(table, self._plan, exits, ways[-1])
        policy, scale = self._policy, self._scale
        if policy.kind == "random":
            return exits[int(self._random() * len(exits))]
        if policy.kind == "darker" or (policy.until is not None and table.turn >= policy.until):
            goal = scale.high
        else:
            goal = scale.low if policy.kind == "lighter" else policy.darkness

        def miss(way: Action) -> int:
            return abs(table.dungeon.darkness_beyond(table.room, way_of(table, way), None) - goal)

        return min(exits, key=miss)

    def _arrivals_by(self, here: int, number: int, shift: int | None) -> list[tuple[int, float]]:
        """Each Darkness that an exit may lead to, with its chance. The shift may be unknown."""
        shifts = self._shifts if shift is None and self._shifts else ((shift or 0, 1),)
        return [(next_darkness(here, number, by, self._scale), share) for by, share in shifts]

    def _make_plan(self, health: int, actions: int) -> "ExitPlan":
        # It brings NumPy, which a game that people play has no use for.
        from lu_lang.bots.plan import ExitPlan

        return ExitPlan(self._setup.mission, self._forecast, health, actions)

    def _best(
        self, table: Table, plan: "ExitPlan", exits: Sequence[Action], last: Action
    ) -> Action:
        turn, here, fitness = table.turn + 1, table.darkness, min(1, party_fitness(table))
        tile = next(filter(None, table.revealed.get("room", ())), None)
        shift, traits = None, None
        if isinstance(tile, Room):
            shift, traits = tile.shift, actual_traits(tile.traits, self._setup.boss_traits)
        quests = [
            (self._forecast.likelihood(cast(Quest, it.card).find[it.stage]), it.previous_darkness)
            for it in table.quests
            if it.script.tests
        ]
        prize = _QUEST_WORTH / self._forecast.heroes
        entering = plan.values(turn, fitness, True)

        def value(way: Action) -> float:
            number = table.room.exits[way.number].number
            total = entering(self._arrivals(here, number, shift))
            if quests:
                [(there, _)] = self._arrivals(here, number, shift if traits and shift else 0)
                for find, previous in quests:
                    total += prize * find.lure(there, turn, previous, traits)
            return total

        values = list(map(value, exits))
        best = max(values)
        if last.verb == "back":
            there = cast(PlacedRoom, last.target).darkness
            if plan.values(turn, fitness, False)([(there, 1)]) > best + _RELUCTANCE:
                return last
        return exits[values.index(best)]
