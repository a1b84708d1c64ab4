"""The bot that looks ahead. It starts from the sensible bot's choice, and tries to better it.

It plays only on copies from `Game.dealt`, so it can't know the decks' order or the rolls to come.
"""

from collections.abc import Callable
from typing import NamedTuple

from lu_lang.bots.bot import Bot
from lu_lang.bots.playouts import Horizon, Playout, play_out
from lu_lang.bots.policies import BEST, Policy
from lu_lang.bots.racing import Runner, Terms, race
from lu_lang.bots.sensible_bot import SensibleBot
from lu_lang.bots.shortlist import WAYS, outlasts_a_fight, rivals_of
from lu_lang.bots.tactics import party_fitness
from lu_lang.engine.game import Game
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision, Player
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import NOBODY, Watcher

_BOSS_FIGHT = Terms(work=350, doubt=0.4, margin=0.015, content_with=1.15)
_FIGHT = Terms(work=80, doubt=1, margin=0.02)
_GEAR = Terms(work=60, doubt=1.5, margin=0.08)
_WHOLE_GAME = Terms(work=500, doubt=1.5, margin=0.05)
_EXITS = Terms(work=250, doubt=2, margin=0.1, sight=80)
_BEARABLE = 0.2
"""The share of the party's health that a fight may cost before it is worth thinking about."""
_DEALS = 7 * 10**15
"""Far from the seeds that people pick, so that no deal is the game's own."""


class Deliberation(NamedTuple):
    action: Action
    horizon: Horizon | None = None
    """None where it didn't look ahead."""
    runners: tuple[Runner, ...] = ()
    """What it tried, with the sensible bot's choice first."""


class ExpertBot(Bot):
    def __init__(self, setup: Setup, policy: Policy = BEST) -> None:
        """With a policy other than `best`, it leaves the exits to that policy."""
        self.setup, self._policy = setup, policy
        self._habit = SensibleBot(setup, policy)
        self._stand_in = SensibleBot(setup, policy)
        """Plays the copies, so that nothing in them can reach the real game."""

    def play(self, seed: int, watcher: Watcher = NOBODY) -> Table:
        game = Game(self.setup, seed, watcher)
        game.play_out(self.player_of(game))
        return game.state

    def player_of(self, game: Game) -> Player:
        self._habit.expect(game.seed)
        return lambda _table, _decision: self.choose(game).action

    def choose(self, game: Game) -> Deliberation:
        """For a game that waits at a decision."""
        table, decision = game.state, game.decision
        assert decision
        usual = self._habit.choose(table, decision)
        rivals = rivals_of(table, decision, usual)
        if self._policy != BEST:
            rivals = [it for it in rivals if it.verb not in WAYS]
        if not rivals:
            return Deliberation(usual)
        if table.boss:
            return self._race(game, usual, rivals, Horizon.GAME, _BOSS_FIGHT)
        if table.round and not self.setup.scene:
            return self._in_a_fight(game, decision, usual, rivals)
        if decision.kind in ("place", "start") and table.coming_boss:
            return self._race(game, usual, rivals, Horizon.BOSS, _GEAR)
        only_exits = all(it.verb in WAYS for it in (usual, *rivals))
        return self._race(game, usual, rivals, Horizon.GAME, _EXITS if only_exits else _WHOLE_GAME)

    def _in_a_fight(
        self, game: Game, decision: Decision, usual: Action, rivals: list[Action]
    ) -> Deliberation:
        """What pays off only after the fight is played to the end of the game."""
        all_last = outlasts_a_fight(decision, usual)
        lasting = [it for it in rivals if all_last or outlasts_a_fight(decision, it)]
        brief = [it for it in rivals if it not in lasting]
        if lasting:
            choice = self._race(game, usual, lasting, Horizon.GAME, _WHOLE_GAME)
            if choice.action is not usual or not brief:
                return choice
        terms = _FIGHT._replace(content_with=party_fitness(game.state) - _BEARABLE)
        return self._race(game, usual, brief, Horizon.FIGHT, terms)

    def _race(
        self, game: Game, usual: Action, rivals: list[Action], horizon: Horizon, terms: Terms
    ) -> Deliberation:
        options = game.legal_actions()

        def deal(number: int) -> Callable[[Action], Playout]:
            seed = _DEALS + 1000 * len(game.choices) + number
            dealt = game.dealt(seed)
            return lambda it: play_out(
                dealt, seed, options.index(it), horizon, terms.sight, self._stand_in
            )

        runners = tuple(map(Runner, (usual, *rivals)))
        return Deliberation(race(runners[0], runners[1:], deal, terms).action, horizon, runners)
