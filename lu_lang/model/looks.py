"""How a trait or a die looks in pictures and in print."""

from typing import Annotated, Literal

from lu_lang.english import did_you_mean, listed, ticked
from lu_lang.model.base import Fault, Form, Phrase
from lu_lang.names import near_names

ICONS = (
    *("bolt", "bomb", "cog", "cross", "crown", "diamond", "dot", "drop", "eye", "flame", "flask"),
    *("heart", "key", "leaf", "magnet", "moon", "shield", "skull", "snowflake", "star", "sun"),
    "sword",
)
COLOURS = {
    "green": "#009e73",
    "sky": "#56b4e9",
    "blue": "#0072b2",
    "orange": "#e69f00",
    "red": "#d55e00",
    "purple": "#cc79a7",
    "yellow": "#f0e442",
    "grey": "#8c8c8c",
    "black": "#222222",
    "white": "#ffffff",
}
"""Okabe and Ito's palette, whose colours stay apart under colour-blindness, and three neutrals."""


def unknown_word(word: str, what: str, known: tuple[str, ...]) -> Fault | None:
    if word in known:
        return None
    near = did_you_mean(ticked(near_names(word, known)))
    hint = near[0] if near else f"Use {listed(ticked(known), 'or', most=30)}."
    return Fault(f"`{word}` isn't {what}.", hint, "unknown-name")


class Icon(Phrase):
    says = "{word}"
    type: Literal["icon"] = "icon"
    word: str

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return unknown_word(self.word, "an icon that lu can draw", ICONS)


class Colour(Phrase):
    says = "{word}"
    type: Literal["colour"] = "colour"
    word: str

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return unknown_word(self.word, "a colour that lu prints in", tuple(COLOURS))


IconName = Annotated[Icon, Form("icon", "an icon", "leaf")]
ColourName = Annotated[Colour, Form("colour", "a colour", "green")]
