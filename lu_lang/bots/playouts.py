"""Plays a dealt copy of a game on after one choice, and scores how it ends."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from lu_lang import progress
from lu_lang.bots.sensible_bot import SensibleBot
from lu_lang.diagnostics import ContentError
from lu_lang.engine.game import Game
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.standing import full_health
from lu_lang.engine.rules.turns import meet_boss
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.pieces import Figure
from lu_lang.engine.state.table import GameOver, Table
from lu_lang.engine.state.watcher import Watcher

_WIN = 0.6
"""What winning adds to a score. The party's full health is 1."""
_SPARE_USE = 4
"""In points of health: a use of a bomb or a potion that is kept for later."""
_FLIGHT = 6
"""The same for the treasure that fleeing leaves behind."""
_WORK_OF_A_COPY = 12


class Horizon(Enum):
    FIGHT = auto()
    BOSS = auto()
    """As if the boss came at the next stop, which shows what gear is good for."""
    GAME = auto()


class Playout(NamedTuple):
    score: float
    is_won: bool
    health: int
    """What the party has left."""
    boss_health: int
    work: int
    """In choices, so that the clock has no say in how far a bot looks. A copy counts as a dozen."""


def play_out(
    dealt: Game, seed: int, first: int, horizon: Horizon, sight: int, bot: SensibleBot
) -> Playout:
    """Takes the option at position `first`, and lets the bot make up to `sight` more choices."""
    progress.pulse()
    luck, choose, work = _SharedLuck(seed), bot.choose, 0
    bot.expect(seed)
    is_called = horizon is not Horizon.BOSS

    def player(table: Table, decision: Decision) -> Action:
        nonlocal work, is_called
        work += 1
        if table.chance is not luck:
            luck.take_over(table)
        if work == 1:
            return decision.options[first]
        if work > sight:
            raise _Enough(table)
        if not is_called and decision.kind == "explore":
            is_called = True
            with suppress(GameOver):
                carry_out(table, meet_boss, "called")
            raise _Enough(table)
        return choose(table, decision)

    try:
        table = dealt.play_ahead(player, "fight" if horizon is Horizon.FIGHT else "game")
    except _Enough as enough:
        table = enough.table
    except ContentError:
        # A card that stops a copy mustn't stop the real game.
        return Playout(-2, False, 0, 0, work + _WORK_OF_A_COPY)
    health = sum(hero.health for hero in table.heroes_left())
    is_won = bool(table.outcome and table.outcome.result == "won")
    score, boss_health = _score(dealt.state, table, health), table.boss.health if table.boss else 0
    return Playout(score, is_won, health, boss_health, work + _WORK_OF_A_COPY)


def _score(start: Table, table: Table, health: int) -> float:
    """A narrow loss counts for more than a rout, so that a few games can tell choices apart."""
    full = sum(full_health(start, hero) for hero in start.heroes) or 1
    if table.outcome is None:
        spent = _uses_left(start) - _uses_left(table)
        return (health - _SPARE_USE * spent - _FLIGHT * table.fleeing) / full
    if table.outcome.result == "won":
        return _WIN + min(1, health / full)
    boss = table.boss
    return -boss.health / full_health(table, boss) if boss else -1


def _uses_left(table: Table) -> int:
    return sum(item.uses or 0 for hero in table.heroes_left() for item in hero.items)


class _Enough(Exception):
    def __init__(self, table: Table) -> None:
        self.table = table


class _SharedLuck(Chance, Watcher):
    """Gives a figure the same rolls in a round, whatever has been rolled before.

    Two choices are then compared under the same luck, which takes far fewer games.
    """

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._number = seed
        self._begun: set[int] = set()

    def take_over(self, table: Table) -> None:
        self._table = table
        table.chance = self
        table.watch(self)

    def activated(self, figure: Figure) -> None:
        moment = (self._table.clock["turn"] * 1000 + self._table.round) * 1000 + figure.seat
        if moment not in self._begun:
            self._begun.add(moment)
            self._dice.seed(self._number * 10**12 + moment)
