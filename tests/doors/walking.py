"""Walks a game by the names of its rooms."""

from random import Random

from lu_lang.engine.game import Game
from lu_lang.engine.log import Recorder, entries_of
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules.turns import way_of
from lu_lang.engine.setup import prepare
from lu_lang.wording.narration import story
from tests.helpers import pack_of

MOVES = ("exit", "again", "back")


class Walk:
    """Between two stops, it takes the first of whatever is offered."""

    def __init__(self, pack, mission=None, seed=0):
        pack = pack_of(pack) if isinstance(pack, str) else pack
        self.game = Game(prepare(Rulebook(pack), mission), seed, Recorder())
        self._go_on()

    @property
    def table(self):
        return self.game.state

    @property
    def ways(self):
        return [str(way) for way in self.game.legal_actions() if way.verb in MOVES]

    @property
    def held(self):
        return sorted(item.card.name for hero in self.table.heroes for item in hero.items)

    @property
    def story(self):
        return story(entries_of(self.game))

    def to(self, *rooms):
        for room in rooms:
            ways = (way for way in self.game.legal_actions() if way.verb in MOVES)
            self.game.apply(next(way for way in ways if self._leads_to(way) == room))
            self._go_on()
        return self

    def do(self, words):
        self.game.apply(next(it for it in self.game.legal_actions() if words in str(it)))
        self._go_on()
        return self

    def at_random(self, seed):
        random = Random(seed)
        self.game.play_out(lambda _, decision: random.choice(decision.options))
        return self

    def _leads_to(self, way):
        return way.target.name if way.target else way_of(self.table, way).printed.to

    def _go_on(self):
        while self.game.decision and self.game.decision.kind != "explore":
            self.game.apply(self.game.legal_actions()[0])
