"""The default bot. It knows effects, and no card by name."""

from lu_lang.bots.appraisal import AVERAGE, Appraiser
from lu_lang.bots.bot import Bot
from lu_lang.bots.dice_check_bot import choose_in_check
from lu_lang.bots.exits import Guide
from lu_lang.bots.outfitting import Outfitter
from lu_lang.bots.policies import BEST, Policy
from lu_lang.bots.tactics import Tactician
from lu_lang.bots.worth import Worth
from lu_lang.engine.game import Game
from lu_lang.engine.rules.turns import ways_offered
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision, Player
from lu_lang.engine.state.pieces import PARTY, Figure, Piece
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import NOBODY, Watcher
from lu_lang.model import steps as s
from lu_lang.model.effects import Action as ActionEffect
from lu_lang.model.items import Item


class SensibleBot(Bot):
    """It plays by rules of thumb, so it needs only the table, and is itself a `Player`."""

    def __init__(self, setup: Setup, policy: Policy = BEST) -> None:
        self.setup = setup
        self._worth = worth = Worth(setup)
        self._appraiser = Appraiser(setup.book, worth)
        self._outfitter = Outfitter(worth)
        self._tactician = Tactician(worth, self._appraiser)
        self._guide = Guide(setup, policy, worth)
        self._items = setup.book.pack.named(Item)
        self._table: Table | None = None
        self._in_hand: Piece | None = None
        """The item for which it has asked to rearrange its gear."""

    def play(self, seed: int, watcher: Watcher = NOBODY) -> Table:
        self.expect(seed)
        table = self.setup.play(self.choose, seed, watcher)
        self._start(None)  # Holding on to a finished game would keep it from being freed.
        return table

    def player_of(self, game: Game) -> Player:
        self.expect(game.seed)
        return self.choose

    def expect(self, seed: int) -> None:
        """Seeds the exits that it takes at random in its next game."""
        self._guide.seed(seed)

    def choose(self, table: Table, decision: Decision) -> Action:
        if table is not self._table:
            self._start(table)
        chance, watcher = table.chance, table.watcher
        table.chance, table.watcher = AVERAGE, NOBODY
        try:
            if decision.kind == "act" and decision.figure:
                return self._tactician.act(table, decision.figure)
            return self._decide(table, decision)
        finally:
            table.chance, table.watcher = chance, watcher

    __call__ = choose
    """Makes it a `Player`. `play` hands over the method, which is quicker to call."""

    def _start(self, table: Table | None) -> None:
        self._table, self._in_hand = table, None
        self._outfitter.start()
        self._tactician.start()
        self._guide.start()

    def _decide(self, table: Table, decision: Decision) -> Action:
        kind = decision.kind
        if kind == "explore":
            return self._explore(table, decision)
        if kind == "check":
            return choose_in_check(table, decision)
        if kind == "place" and decision.card:
            return self._outfitter.place(table, decision.card)
        return self._pick_option(table, decision)

    def _pick_option(self, table: Table, decision: Decision) -> Action:
        kind, context, step = decision.kind, decision.context, decision.phrase
        if kind == "gear":
            item, self._in_hand = self._in_hand or self._outfitter.next_to_move(table), None
            return next(option for option in decision.options if option.target is item)
        options = decision.options
        if kind == "reroll":
            return options[0]  # They come best first.
        if kind == "start" and (hero := decision.figure):
            script, worth = table.book.script, self._outfitter.starting_worth
            return max(options, key=lambda it: worth(hero, script(self._items[it.text])))
        if context and isinstance(step, s.Optional):
            return options[0 if self._appraiser.steps(step.steps, context) >= 0 else 1]
        if context and isinstance(step, s.Choice):
            ways = step.alternatives
            return max(
                options, key=lambda it: self._appraiser.steps(ways[it.number].steps, context)
            )
        return min(options, key=lambda option: _rank_as_target(option.target, step))

    def _explore(self, table: Table, decision: Decision) -> Action:
        if decision.phrase is None:
            if use := self._tactician.use_at_a_stop(table, self._guide.boss_is_near(table)):
                return use
            self._in_hand = self._item_to_move(table)
            if self._in_hand:
                return Action("rearrange")
        return self._guide.pick(table, ways_offered(decision))

    def _item_to_move(self, table: Table) -> Piece | None:
        return self._outfitter.next_to_move(table)


def _rank_as_target(target: Piece | None, step: object) -> tuple[bool, int]:
    """Help goes to the weakest friend, and anything else to the weakest foe."""
    if isinstance(step, ActionEffect):
        step = step.steps[0]
    if not isinstance(target, Figure):
        return True, 0
    return (target.side == PARTY) != isinstance(step, s.Heal), target.health
