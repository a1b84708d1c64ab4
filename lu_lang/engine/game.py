"""A game that waits for each answer: state, legal actions and apply."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import repeat
from operator import indexOf, is_
from typing import Literal, NamedTuple, NoReturn

from lu_lang.diagnostics import UsageError
from lu_lang.engine.rules.dealing import deal_afresh
from lu_lang.engine.rules.flow import answer, next_prompt
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.decisions import Decision, Player, Prompt
from lu_lang.engine.state.table import GameOver, Outcome, Table
from lu_lang.engine.state.watcher import NOBODY, Watcher

_CHOICES_BETWEEN_CHECKPOINTS = 100
"""One takes as long as ten choices, so they are kept only for a setup that has needed one."""
_CHOICES_BEHIND_A_COPY = 30
"""A bot makes many copies, and any of them may have to go back."""


class Game:
    """A value: it can be copied, undone, pickled and handed to another thread at any decision.

    At a prompt, the table is the whole game. A choice in the midst of an effect unwinds that
    effect, and leaves the table as the players see it. To go on from there, the game goes back
    to its latest checkpoint and plays the choices since then again, with no watcher.
    """

    state: Table
    decision: Decision | None
    """What the players are being asked, or None once the game is over."""
    outcome: Outcome | None
    _prompt: Prompt | None
    """The decision, unless it is in the midst of an effect."""
    _last_prompt = 0
    """In the midst of an effect: how many choices came before the latest prompt."""

    def __init__(
        self,
        setup: Setup,
        seed: int,
        watcher: Watcher = NOBODY,
        choices: Sequence[int] = (),
        deals: Mapping[int, int] | None = None,
    ) -> None:
        self.setup, self.seed = setup, seed
        self.choices = list(choices)
        """The position of each action taken among those that were legal."""
        self.deals = dict(deals or {})
        """The seed of each `dealt` behind this game, by how many choices came before it."""
        self.state = self._start(watcher)
        self._checkpoint = _Checkpoint(None, None, 0)
        self._catch_up(None, 0)

    def legal_actions(self) -> Sequence[Action]:
        decision = self.decision
        return (decision.listed or decision.options) if decision else ()

    def apply(self, action: Action) -> None:
        """Plays on until the next decision, or the end. The action may be from a copy."""
        decision, prompt, choices = self.decision, self._prompt, self.choices
        options = (decision.listed or decision.options) if decision else ()
        try:
            at = indexOf(map(is_, options, repeat(action)), True)  # Far quicker than `==`.
        except ValueError:
            at = _position(action, options)
        if prompt is None:
            choices.append(at)
            self.setup.has_asked_in_an_effect = True
            self._go_back(heard=len(choices) - 1)
            return
        if (
            self.setup.has_asked_in_an_effect
            and len(choices) - self._checkpoint.choices >= _CHOICES_BETWEEN_CHECKPOINTS
        ):
            self._keep_checkpoint(prompt, len(choices))
        choices.append(at)
        self.decision = self._prompt = None
        try:
            self.decision = self._prompt = answer(self.state, prompt, options[at])
        except _Waiting as waiting:
            self.decision, self._last_prompt = waiting.decision, len(choices) - 1
        except GameOver:
            self.outcome = self.state.outcome

    def play_out(self, player: Player) -> Outcome:
        """Lets a bot take every decision that is left."""
        while self.decision:
            self.apply(player(self.state, self.decision))
        assert self.outcome
        return self.outcome

    def play_ahead(self, player: Player, until: Literal["game", "fight"] = "game") -> Table:
        """Lets a bot play a copy on, as quickly as `Setup.play`, and gives the table as it is left.

        That is at the end of the game, or else at the first prompt that isn't in this fight.
        """
        if until not in ("game", "fight"):
            raise UsageError(f"Can't play ahead until `{until}`.", "Say `game` or `fight`.")
        game = self.copy()
        table = game.state
        fight = table.clock["fight"]
        while game.decision and not game._prompt:
            game.apply(player(table, game.decision))
        table.player, prompt = player, game._prompt
        with suppress(GameOver):
            while prompt and (until == "game" or (table.round and table.clock["fight"] == fight)):
                prompt = answer(table, prompt, player(table, prompt))
        return table

    def copy(self, watcher: Watcher = NOBODY) -> "Game":
        """The same game, with the same rolls to come. A watcher is told it from the start."""
        if watcher is not NOBODY:
            return Game(self.setup, self.seed, watcher, self.choices, self.deals)
        prompt, made = self._prompt, len(self.choices)
        if prompt and made - self._checkpoint.choices >= _CHOICES_BEHIND_A_COPY:
            self._keep_checkpoint(prompt, made)
        twin = self._twin(self.choices.copy())
        if prompt or self.outcome:
            twin.state, twin._prompt = _copied(self.state, prompt)
            twin.decision, twin.outcome = twin._prompt, self.outcome
        else:
            twin._go_back(heard=made)
        return twin

    def undo(self, steps: int = 1, watcher: Watcher = NOBODY) -> "Game":
        """The game as it was some actions ago. This one stays as it is."""
        choices = self.choices[: max(0, len(self.choices) - steps)]
        deals = {at: seed for at, seed in self.deals.items() if at <= len(choices)}
        if watcher is not NOBODY or self._checkpoint.choices > len(choices):
            return Game(self.setup, self.seed, watcher, choices, deals)
        twin = self._twin(choices)
        twin.deals = deals
        twin._go_back(heard=len(choices))
        return twin

    def dealt(self, seed: int) -> "Game":
        """A copy in which the seed settles all that the players can't see: decks and rolls."""
        twin = self.copy()
        if twin.decision:
            twin.legal_actions()
            twin.deals[len(twin.choices)] = seed
            deal_afresh(twin.state, seed)
        return twin

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, _: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[type["Game"], tuple[object, ...]]:
        return Game, (self.setup, self.seed, NOBODY, self.choices, self.deals)

    def _start(self, watcher: Watcher) -> Table:
        table = self.setup.table(_wait, Chance(self.seed), watcher)
        table.maker.made = [*table.dungeon.rooms, table.party, *table.rule_cards]
        table.then(self.setup.begin)
        return table

    def _twin(self, choices: list[int]) -> "Game":
        """With a table that is still to be filled in."""
        twin = Game.__new__(Game)
        twin.setup, twin.seed, twin.choices = self.setup, self.seed, choices
        twin.deals, twin._checkpoint = self.deals.copy(), self._checkpoint
        twin.state = Table.blank()
        return twin

    def _keep_checkpoint(self, prompt: Prompt, choices: int) -> None:
        self._checkpoint = _Checkpoint(*_copied(self.state, prompt), choices)

    def _go_back(self, heard: int) -> None:
        """The watcher has `heard` all that came before the choice at that position."""
        table, prompt, _ = self._checkpoint
        copier = self.state.copy_from(table or self._start(NOBODY))
        self._catch_up(prompt and copier.prompt(prompt), heard, self.state.watcher)

    def _catch_up(self, prompt: Prompt | None, heard: int, watcher: Watcher | None = None) -> None:
        """Plays from the checkpoint, where the table stands, through all of the choices."""
        table, choices, made = self.state, self.choices, self._checkpoint.choices
        asked_after = self._last_prompt

        def recall(table: Table, decision: Decision) -> Action:
            nonlocal made
            options = decision.options
            if made in self.deals:
                deal_afresh(table, self.deals[made])
            if made == len(choices):
                _wait(table, decision)
            if made == heard and watcher:
                table.watch(watcher)
            made += 1
            return options[choices[made - 1]]

        self.decision = self._prompt = None
        table.player = recall
        if watcher:
            table.watch(NOBODY)
        try:
            prompt = prompt or next_prompt(table)
            while prompt and made < len(choices):
                # An effect that has asked once may ask again, and then needn't go back so far.
                if made == asked_after > self._checkpoint.choices:
                    self._keep_checkpoint(prompt, made)
                self._last_prompt = made
                prompt = answer(table, prompt, recall(table, prompt))
            if prompt and made in self.deals:
                prompt.options  # noqa: B018  They were listed before the deal, and may roll dice.
                deal_afresh(table, self.deals[made])
            self.decision = self._prompt = prompt
        except _Waiting as waiting:
            self.decision = waiting.decision
        except GameOver:
            pass
        finally:
            table.player, self.outcome = _wait, table.outcome
            table.watch(watcher or table.watcher)


class _Checkpoint(NamedTuple):
    """Never played on, so that copies of a game can share it."""

    table: Table | None
    """None at the very start."""
    prompt: Prompt | None
    choices: int
    """How many had been made."""


class _Waiting(Exception):
    def __init__(self, decision: Decision) -> None:
        self.decision = decision


def _wait(table: Table, decision: Decision) -> NoReturn:
    """The options are listed while the effect that asks is still under way."""
    decision.listed = decision.options
    raise _Waiting(decision)


def _copied(table: Table, prompt: Prompt | None) -> tuple[Table, Prompt | None]:
    twin = Table.blank()
    copier = twin.copy_from(table)
    return twin, prompt and copier.prompt(prompt)


def _position(action: Action, options: Sequence[Action]) -> int:
    if isinstance(action, Action):
        verb, number = action.verb, action.number
        for at, option in enumerate(options):
            if option.verb == verb and option.number == number and option == action:
                return at
    raise UsageError(f"`{action}` isn't one of the legal actions now.")
