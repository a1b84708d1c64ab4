"""Carries what speaks of one table's pieces over to a copy of that table."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from lu_lang.engine.state.actions import Action, action_of
from lu_lang.engine.state.context import EffectContext
from lu_lang.engine.state.decisions import Prompt
from lu_lang.engine.state.pieces import Piece, Twins

if TYPE_CHECKING:
    from lu_lang.engine.state.table import Table


class Copier(Twins):
    __slots__ = ("_table",)

    def __init__(self, copy: Table) -> None:
        super().__init__(copy.maker, copy.caches)
        self._table = copy

    def value(self, value: Any) -> Any:
        """A piece, an action, a context, or a plain tuple of such. Nothing else may change."""
        if type(value) is tuple:
            return tuple(map(self.value, value))
        if type(value) is Action:
            return self._action(value)
        if type(value) is EffectContext:
            twin = EffectContext(self._table, self[value.this], self[value.target], value.event)
            twin.me = self[value.me]
            return twin
        return self[value] if isinstance(value, Piece) else value

    def prompt(self, prompt: Prompt) -> Prompt:
        twin = Prompt(
            prompt.kind,
            self._table,
            prompt.list_options,
            prompt.take_answer,
            self.value(prompt.subject),
            self[prompt.figure],
            self[prompt.card],
            prompt.phrase,
        )
        twin.context = prompt.context and self.value(prompt.context)
        # Listing them again would be slower, and could roll dice.
        if prompt.listed is not None:
            twin.listed = [self._action(it) if it.card or it.target else it for it in prompt.listed]
        return twin

    def _action(self, action: Action) -> Action:
        verb, card, target, number, text = action
        return action_of((verb, self[card], self[target], number, text))
