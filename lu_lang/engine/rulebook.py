"""A pack's cards, each compiled the first time that it is needed."""

from __future__ import annotations

from collections.abc import Iterable

from lu_lang.diagnostics import ContentError
from lu_lang.engine.effects.cards import compile_card
from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.state.base_rulebook import BaseRulebook
from lu_lang.engine.state.context import Value
from lu_lang.engine.state.hooks import Script
from lu_lang.engine.state.pools import NOTHING
from lu_lang.english import listed, quoted, ticked
from lu_lang.model.base import Declared
from lu_lang.model.figures import Boss
from lu_lang.model.formulas import Truth
from lu_lang.model.pack import Pack
from lu_lang.rules.attack import Keep, first_die
from lu_lang.rules.unfinished import missing_fields

_ESSENTIAL = frozenset({"health", "attack", "find"})
"""Without these a card can't even be put on the table. A whole game needs more."""


class Unfinished(ContentError):
    """Play needs a field that a card doesn't give."""

    def __init__(self, cards: Iterable[Declared]) -> None:
        lacks = [
            f"the {card.keyword} {quoted(card.name)} has no "
            + listed(ticked(missing_fields(card)), "or")
            for card in cards
        ]
        super().__init__(
            f"This can't be played yet: {listed(lacks)}.", "`lu check` shows where each one is."
        )


class Rulebook(BaseRulebook):
    """Joins the effects to the rules, which know a card only by its script."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.formulas = Formulas(self)
        no_dice = self.formulas.attack(NOTHING).fixed
        assert no_dice
        self.no_dice = no_dice
        self._scripts: dict[int, Script] = {}
        self._conditions: dict[int, tuple[Truth, Value]] = {}
        self._appearances: dict[tuple[str, Keep | None], Value] = {}

    def __reduce__(self) -> tuple[type[Rulebook], tuple[Pack]]:
        return Rulebook, (self.pack,)

    def script(self, card: Declared) -> Script:
        """Raises `Unfinished`."""
        script = self._scripts.get(id(card))
        if script is None:
            # The pack may make up for a field, but is slow to ask.
            if all(_ESSENTIAL.intersection(missing_fields(card, it)) for it in (None, self.pack)):
                raise Unfinished([card])
            # If two threads compile a card at once, both must go on with one script.
            script = self._scripts.setdefault(id(card), compile_card(card, self.formulas))
        return script

    def condition(self, formula: Truth) -> Value:
        if id(formula) not in self._conditions:
            # Keeping the formula keeps its `id` from being used again.
            self._conditions[id(formula)] = (formula, self.formulas.value(formula))
        return self._conditions[id(formula)][1]

    def appearance(self, boss: Boss, keep: Keep | None = None) -> Value:
        """The event's amount is added to its first die. With `keep`, that is rolled twice."""
        if (boss.name, keep) not in self._appearances:
            if boss.appears is None:
                raise Unfinished([boss])
            formulas = Formulas(self, nudged=first_die(boss.appears), keep=keep)
            self._appearances[boss.name, keep] = formulas.value(boss.appears)
        return self._appearances[boss.name, keep]
