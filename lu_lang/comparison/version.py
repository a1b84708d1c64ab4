"""One of the two packs that are compared, with what has been worked out about it."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache
from typing import TypeVar

from lu_lang.analysis.attacks.strike import Striker
from lu_lang.analysis.exploration.draws import Draws
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.checks.check import Context
from lu_lang.checks.memory import Memory
from lu_lang.checks.remembering import of_routes
from lu_lang.checks.running import checks_in_waves
from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import Diagnostic, in_reading_order
from lu_lang.model.base import Declared
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item

D = TypeVar("D", bound=Declared)
T = TypeVar("T")


class Version:
    def __init__(self, compilation: Compilation, memory: Memory) -> None:
        """The memory may have the answers of an earlier comparison."""
        pack = self.pack = compilation.pack
        self.compilation, self._memory = compilation, memory
        memory.move_on_to(compilation)
        self._context = Context(compilation, memory=memory)
        self.explorer, self.striker = Explorer(pack), Striker(pack)
        self._draws = cache(lambda mission: Draws(self.explorer, pack.mission(mission)))
        self.draws = cache(self._draw_chances)

    def own(self, card: D) -> D:
        """This version's card of that name."""
        return self.pack.named(type(card))[card.name]

    def of_routes(self, question: Hashable, work: Callable[[], T]) -> T:
        return of_routes(self._context, question, work)

    def findings(self) -> list[Diagnostic]:
        *_, whole = checks_in_waves(self.compilation, self._memory, inherited=True)
        return in_reading_order(whole.findings)

    def _draw_chances(self, mission: str, darkness: int) -> dict[tuple[str, str], Fraction]:
        """By deck and name, as an encounter and an item may be called alike."""
        odds = self._draws(mission).odds(frozenset(), darkness)
        decks = {Encounter.deck: odds.encounters, Item.deck: odds.treasures}
        return {(deck, it.name): it.chance for deck in decks for it in decks[deck].cards}
