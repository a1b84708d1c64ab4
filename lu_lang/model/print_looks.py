"""A pack's own look and prose in print.

These name the cards and words that they are for, so a saved game compiles without them. Only an
icon's name is needed there, for a card's text.
"""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from lu_lang.model.base import REQUIRED, Fault, Form, about
from lu_lang.model.components import PRINTED_KINDS, Holder, PrintOnly
from lu_lang.model.looks import ColourName
from lu_lang.model.values import Text, Whole, Wording


class Back(Holder):
    """The back of a deck, or of single cards."""

    keyword = "back"

    art: Text | None = about("A picture that fills it, as a path inside the pack.")
    text: Wording | None = about("The words on it. With neither these nor art, it shows its name.")
    colour: ColourName | None = about("Its colour, if not that of its deck.")

    def faults(self) -> Iterator[tuple[str, Fault]]:
        if not (self.holds or self.cards):
            hint = 'Add a line such as `holds: treasures` or `cards: "Lantern"`.'
            yield "holds", Fault("This back is on nothing.", hint, "missing-field")
        for kind in self.kinds:
            if kind not in PRINTED_KINDS:
                yield "holds", Fault(f"A {kind} can't be given a back.", "Name a kind of card.")


class Font(PrintOnly):
    """A typeface that the pack brings, for its look or for letters that lu's own lacks."""

    keyword = "font"

    files: Annotated[tuple[Text, ...], REQUIRED] = about(
        "Its .ttf, .otf or .ttc files inside the pack: regular, bold and so on.", ()
    )
    used_for: Annotated[
        Literal["everything", "titles", "missing letters"],
        Form("font_use", "`everything`, `titles` or `missing letters`", "titles"),
    ] = about("`everything`, `titles`, or only the `missing letters` of the others.", "everything")


class OwnIcon(PrintOnly):
    """A picture for `[name]` in text, and for the trait, symbol or built-in icon of that name."""

    keyword = "icon"
    quoted: ClassVar[bool] = False

    art: Text | None = about("A PNG, a JPEG or an SVG inside the pack, if not its first letters.")


class Section(PrintOnly):
    """A part of the booklet. With the heading of one of lu's own, it takes that one's place."""

    keyword = "section"

    text: Annotated[
        tuple[Wording, ...], Form("quoted", "text in double quotes", '"Some words."', sentence=True)
    ] = about("Its paragraphs.", ())
    order: Whole = about("Lower numbers come first, and equal ones go by name.", 0)
