"""What the players are asked, and what they can answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from lu_lang.model.formulas import FIGURE_KINDS

if TYPE_CHECKING:
    from lu_lang.engine.state.hooks import Context
    from lu_lang.engine.state.pieces import Figure, Piece
    from lu_lang.engine.state.table import Table

Verb = Literal[
    "exit",
    "again",
    "back",
    "rearrange",
    "attack",
    "use",
    "reload",
    "approach",
    "move",
    "flee",
    "wait",
    "take",
    "give",
    "wear",
    "attach",
    "pick",
    "option",
    "done",
]


class Action(NamedTuple):
    verb: Verb
    card: Piece | None = None
    """The weapon, item or other card that it is done with."""
    target: Piece | None = None
    number: int = 0
    """Which exit, hex, action of the card, or option."""
    text: str = ""
    """What the other fields can't say."""

    def __str__(self) -> str:
        card, target = self.card, self.target
        if self.verb == "attack" and card and target and card.script.kind in FIGURE_KINDS:
            return f"Attack {target.name}"
        if self.verb == "use" and card:
            holder = card.holder
            whose = f"{card.name}'s ability" if card.script.kind in FIGURE_KINDS else card.name
            if self.text and holder and holder is not card:
                whose = f"{holder.name}'s {whose}"
            which = f" (action {self.number})" if self.number > 1 else ""
            return f"Use {whose}{which}" + (f" on {target.name}" if target else "")
        owner = target.holder if target else None
        return _WORDS[self.verb].format(
            card=card and card.name,
            target=target and target.name,
            owner=owner.name if owner else "",
            text=self.text,
            on=f", on {target.host.name}" if target and target.host else "",
        )


action_of: Callable[[tuple[Verb, Piece | None, Piece | None, int, str]], Action] = partial(
    tuple.__new__, Action
)
"""From a tuple of all five fields. Lists of options use it, as it takes half the time."""

_WORDS = {
    "exit": "Take {text}",
    "again": "Take {text} again, to {target}",
    "back": "Go back to {target}",
    "rearrange": "Rearrange gear",
    "attack": "Attack {target} with {card}",
    "reload": "Reload {card}",
    "approach": "Move toward {target}",
    "move": "Move to {text}",
    "flee": "Flee",
    "wait": "Wait",
    "give": "{target} carries {card}",
    "wear": "{target} wears {card}",
    "attach": "Attach {card} to {owner}'s {target}",
    "pick": "{target}",
    "take": "{card} ({owner}{on})",
    "option": "{text}",
    "done": "Done",
}


class Takings(dict["Piece", Action]):
    """The action of picking each item up, made once."""

    def __missing__(self, item: Piece) -> Action:
        action = self[item] = action_of(("take", item, item, 0, ""))
        return action


Kind = Literal[
    "start", "explore", "act", "gear", "place", "target", "may", "either", "order", "check"
]


class Decision:
    """A question to the players. Its options are listed only if someone asks for them."""

    __slots__ = ("_list", "_options", "card", "context", "figure", "kind", "phrase")

    def __init__(
        self,
        kind: Kind,
        options: Callable[[], Sequence[Action]],
        figure: Figure | None = None,
        card: Piece | None = None,
        phrase: object = None,
        context: Context | None = None,
    ) -> None:
        self.kind, self.figure, self.card = kind, figure, card
        self.phrase, self.context = phrase, context
        """For a choice inside an effect: the step that asks, and what its words mean."""
        self._list = options
        self._options: Sequence[Action] | None = None

    @property
    def options(self) -> Sequence[Action]:
        if self._options is None:
            self._options = self._list()
        return self._options


Player = Callable[["Table", Decision], Action]
"""Must give one of the decision's options."""
