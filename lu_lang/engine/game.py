"""A game that waits for each answer: state, legal actions and apply."""

from collections.abc import Sequence

from greenlet import getcurrent, greenlet

from lu_lang.diagnostics import UsageError
from lu_lang.engine.setup import NOBODY, Setup
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.decisions import Action, Decision, Player
from lu_lang.engine.state.table import Outcome, Table
from lu_lang.engine.state.watcher import Watcher


class Game:
    """The rules run in a coroutine, which sleeps wherever the players must choose.

    A game is its seed and its `choices`, so `copy` and `undo` play those again.
    """

    def __init__(
        self, setup: Setup, seed: int, watcher: Watcher = NOBODY, choices: Sequence[int] = ()
    ) -> None:
        self.setup, self.seed = setup, seed
        self.choices: list[int] = []
        """The position of each action taken among those that were legal."""
        self.state = Table(setup, _ask_outside, Chance(seed), watcher)
        self.decision: Decision | None = None
        """What the players are being asked, or None once the game is over."""
        self.outcome: Outcome | None = None
        self._options: Sequence[Action] | None = None
        self._rules = greenlet(_play)
        self._resume(self.state)
        for choice in choices:
            self.apply(self.legal_actions()[choice])

    def legal_actions(self) -> Sequence[Action]:
        if self._options is None:
            self._options = self.decision.options if self.decision else ()
        return self._options

    def apply(self, action: Action) -> None:
        """Plays on until the next decision, or the end."""
        try:
            self.choices.append((self._options or self.legal_actions()).index(action))
        except ValueError:
            raise UsageError(f"`{action}` isn't one of the legal actions now.") from None
        self._resume(action)

    def play_out(self, player: Player) -> Outcome:
        """Lets a bot take every decision that is left."""
        while self.decision:
            self.apply(player(self.state, self.decision))
        assert self.outcome
        return self.outcome

    def copy(self, watcher: Watcher = NOBODY) -> "Game":
        """The same game, with the same rolls to come. The watcher sees it from the start."""
        return Game(self.setup, self.seed, watcher, self.choices)

    def undo(self, steps: int = 1, watcher: Watcher = NOBODY) -> "Game":
        """The game as it was some actions ago. This one stays as it is."""
        return Game(
            self.setup, self.seed, watcher, self.choices[: max(0, len(self.choices) - steps)]
        )

    def _resume(self, answer: Action | Table) -> None:
        self.decision = self._options = None
        self._rules.parent = getcurrent()
        self.decision = self._rules.switch(answer)
        self.outcome = self.state.outcome


def _play(table: Table) -> None:
    table.setup.run(table)


def _ask_outside(table: Table, decision: Decision) -> Action:
    outside = getcurrent().parent
    assert outside
    action: Action = outside.switch(decision)
    return action
