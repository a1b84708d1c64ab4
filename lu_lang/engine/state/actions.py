"""What the players can answer."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from lu_lang.engine.state.pieces import Piece
from lu_lang.model.formulas import FIGURE_KINDS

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
    """Its pieces are those of the game that listed it, but it equals its like in any copy."""

    verb: Verb
    card: Piece | None = None
    """The weapon, item or other card that it is done with."""
    target: Piece | None = None
    number: int = 0
    """Which exit, hex, action of the card, or option."""
    text: str = ""
    """What the other fields can't say."""

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Action)
            and self.verb == other.verb
            and self.number == other.number
            and self.text == other.text
            and (self.target is other.target or _mark(self.target) == _mark(other.target))
            and (self.card is other.card or _mark(self.card) == _mark(other.card))
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.verb, _mark(self.card), _mark(self.target), self.number))

    def __reduce__(self) -> tuple[type["Action"], tuple[object, ...]]:
        card, target = (piece and piece.detached() for piece in (self.card, self.target))
        return Action, (self.verb, card, target, self.number, self.text)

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


def _mark(piece: Piece | None) -> tuple[int, str] | None:
    """Games that have gone different ways can give one id to different cards."""
    return (piece.id, piece.name) if piece else None


action_of: Callable[[tuple[Verb, Piece | None, Piece | None, int, str]], Action] = partial(
    tuple.__new__, Action
)
"""From a tuple of all five fields. Lists of options use it, as it takes half the time."""

_WORDS = {
    "exit": "Take {text}",
    "again": "Take {text}",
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
