"""What the players are asked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import EffectContext
from lu_lang.engine.state.pieces import Figure, Piece

if TYPE_CHECKING:
    from lu_lang.engine.state.table import Table

S = TypeVar("S")

Kind = Literal[
    "start",
    "explore",
    "act",
    "gear",
    "place",
    "target",
    "may",
    "either",
    "order",
    "check",
    "reroll",
]


class Decision:
    """A question to the players. Its options are listed only if someone asks for them."""

    __slots__ = ("_list", "card", "context", "figure", "kind", "listed", "phrase")

    def __init__(
        self,
        kind: Kind,
        options: Callable[[], Sequence[Action]],
        figure: Figure | None = None,
        card: Piece | None = None,
        phrase: object = None,
        context: EffectContext | None = None,
    ) -> None:
        self.kind, self.figure, self.card = kind, figure, card
        self.phrase, self.context = phrase, context
        """For a choice inside an effect: the step that asks, and what its words mean."""
        self._list = options
        self.listed: Sequence[Action] | None = None

    @property
    def options(self) -> Sequence[Action]:
        if self.listed is None:
            self.listed = self._list()
        return self.listed


class Prompt(Decision):
    """A decision between two tasks of the agenda. Nothing waits for it on Python's stack.

    `subject` is all that the two functions need besides the table. It is copied with the table.
    """

    __slots__ = ("list_options", "subject", "table", "take_answer")

    def __init__(
        self,
        kind: Kind,
        table: Table,
        list_options: Callable[[Table, S], Sequence[Action]],
        take_answer: Callable[[Table, S, Action], Prompt | None],
        subject: S,
        figure: Figure | None = None,
        card: Piece | None = None,
        phrase: object = None,
    ) -> None:
        self.kind = kind
        self.table = table
        self.list_options: Callable[[Table, Any], Sequence[Action]] = list_options
        self.take_answer: Callable[[Table, Any, Action], Prompt | None] = take_answer
        self.subject: object = subject
        self.figure, self.card, self.phrase = figure, card, phrase
        self.context = self.listed = None

    @property
    def options(self) -> Sequence[Action]:
        if self.listed is None:
            self.listed = self.list_options(self.table, self.subject)
        return self.listed


def prompt_among(
    kind: Kind,
    table: Table,
    options: Sequence[Action],
    take_answer: Callable[[Table, S, Action], Prompt | None],
    subject: S,
    figure: Figure | None = None,
    card: Piece | None = None,
    phrase: object = None,
) -> Prompt:
    """One whose options are known already."""
    prompt = Prompt(kind, table, lambda *_: (), take_answer, subject, figure, card, phrase)
    prompt.listed = options
    return prompt


Plan = Callable[[EffectContext], Prompt | None]
"""Compiled steps that act as a task does."""

Task = tuple[Callable[..., Prompt | None], tuple[object, ...]]
"""A function of the table, and its other arguments. It may end by giving a prompt."""

Player = Callable[["Table", Decision], Action]
"""Must give one of the decision's options."""
