"""What the game is printed on."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Literal

from annotated_types import Interval

from lu_lang import limits
from lu_lang.english import plural
from lu_lang.model.base import DISTINCT, Declared, Fault, Form, Phrase, Ref, about
from lu_lang.model.looks import unknown_word
from lu_lang.model.values import CARD, Positive, Text

DOTS_PER_INCH = 300
PRINTED_KINDS = (
    *("room", "entrance", "encounter", "creature", "boss", "hero", "status", "treasure"),
    *("weapon", "armour", "attachment", "gadget", "bomb", "potion", "quest", "card"),
)
HOLDINGS = {plural(kind): kind for kind in (*PRINTED_KINDS, "token")} | {
    kind: kind for kind in ("board", "booklet", "box")
}
"""The words of `holds`, and the kind of piece that each stands for."""
SIGNS = {"dollars": "$", "pounds": "£", "euros": "€"}
_PER_INCH = {"inches": Decimal(1), "mm": Decimal("25.4"), "cm": Decimal("2.54")}
_PER_OUNCE = {"ounces": Decimal(1), "grams": Decimal("28.349523125")}

Amount = Decimal | int


class Holding(Phrase):
    says = "{word}"
    type: Literal["holding"] = "holding"
    word: str

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return unknown_word(self.word, "something that a component can hold", tuple(HOLDINGS))


class Outline(Phrase):
    says = "{word}"
    type: Literal["outline"] = "outline"
    word: str

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return unknown_word(self.word, "a shape that lu can print", ("rectangle", "hexagon"))


class Size(Phrase):
    says = "{width} x {height}[ x {depth}][ {unit}]"
    type: Literal["length_size"] = "length_size"
    width: Amount
    height: Amount
    depth: Amount | None = None
    unit: str | None = None

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.unit not in (None, *_PER_INCH):
            return unknown_word(self.unit or "", "a unit of length", tuple(_PER_INCH))
        if 0 in (self.width, self.height, self.depth):
            hint = "Give its real size, or take the line out."
            return Fault("Nothing can measure 0 along a side.", hint, "out-of-range")
        if max(self.inches) > limits.COMPONENT_INCHES:
            message = f"This is larger than the limit of {limits.COMPONENT_INCHES} inches a side."
            return Fault(message, "For millimetres, write `63 x 88 mm`.", "out-of-range")
        return None

    @property
    def inches(self) -> tuple[Decimal, Decimal]:
        per_inch = _PER_INCH[self.unit or "inches"]
        return self.width / per_inch, self.height / per_inch

    @property
    def pixels(self) -> tuple[int, int]:
        width, height = self.inches
        return round(width * DOTS_PER_INCH), round(height * DOTS_PER_INCH)


Pixels = Annotated[int, Interval(ge=1, le=(limits.COMPONENT_INCHES + 1) * DOTS_PER_INCH)]


class PixelSize(Phrase):
    says = "{width} x {height}[ {unit}]"
    type: Literal["pixel_size"] = "pixel_size"
    width: Pixels
    height: Pixels
    unit: str | None = None

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return unknown_word(self.unit or "pixels", "the unit of an image", ("pixels",))


class Weight(Phrase):
    says = "{amount}[ {unit}][ per {each}]"
    type: Literal["weight"] = "weight"
    amount: Amount
    unit: str | None = None
    each: str | None = None

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if not self.amount:
            return Fault("Nothing weighs 0.", "Give its real weight.", "out-of-range")
        return unknown_word(
            self.unit or "ounces", "a unit of weight", tuple(_PER_OUNCE)
        ) or unknown_word(self.each or "item", "something to weigh", ("item", "card", "sheet"))

    @property
    def ounces(self) -> Decimal:
        return self.amount / _PER_OUNCE[self.unit or "ounces"]


def grams(ounces: Decimal) -> Decimal:
    return ounces * _PER_OUNCE["grams"]


class Money(Phrase):
    says = "{sign}{amount}"
    type: Literal["money"] = "money"
    currency: Literal["dollars", "pounds", "euros"] | None = None
    amount: Amount

    @property
    def sign(self) -> str:
        return SIGNS.get(self.currency or "", "")


Lengths = Annotated[Size, Form("length_size", "a size", "2.5 x 3.5 inches")]
Image = Annotated[PixelSize, Form("pixel_size", "a size in pixels", "825 x 1125 pixels")]
Price = Annotated[Money, Form("money", "a price", "$1.25")]


class PrintOnly(Declared):
    """It has no bearing on play."""


class Holder(PrintOnly):
    """It is for some of the pieces."""

    holds: Annotated[
        tuple[Holding, ...], Form("holding", "a kind of piece", "encounters"), DISTINCT
    ] = about("The kinds of card. A component also takes `tokens`, `board`, `booklet`, `box`.", ())
    cards: Annotated[tuple[Annotated[str, CARD, Ref(PRINTED_KINDS, "card")], ...], DISTINCT] = (
        about("Single cards that it takes whatever their kind.", ())
    )

    @property
    def kinds(self) -> list[str]:
        return [HOLDINGS[holding.word] for holding in self.holds]


class Component(Holder):
    """Something that the game is printed on."""

    keyword = "component"

    shape: Annotated[Outline, Form("outline", "a shape", "hexagon")] | None = about(
        "`hexagon` (flat-topped), if not a rectangle."
    )
    size: Lengths | None = about(
        "Its finished size, if not that of a plain card. A box has a depth too."
    )
    image: Image | None = about("The printer's image at 300 dpi, if not the size plus 1/8 inch.")
    safe_area: Image | None = about(
        "The middle of the image that is never cut, if not 1/8 inch inside the size."
    )
    shipping_size: Lengths | None = about("Its size when packed.")
    items_per_sheet: Positive = about("How many the printer fits on one sheet.", 1)
    most_items: Positive | None = about("The most that one copy can have, such as pages.")
    price_per_sheet: Price | None = about("What a sheet costs for a single copy of the game.")
    price_per_item: Price | None = about("The printer's own figure, to check against the sheet.")
    bulk_price_per_sheet: Price | None = about("What a sheet costs in bulk.")
    bulk_from: Positive | None = about("How many copies of the game earn the bulk price.")
    weight: Annotated[Weight, Form("weight", "a weight", "0.12 ounces")] | None = about(
        "The weight of one item, or `... per sheet`."
    )
    material: Text | None = about("What it is made of.")

    @property
    def prices(self) -> dict[str, Money]:
        """Those that are given, by attribute."""
        return {name: value for name, value in self if isinstance(value, Money)}

    def faults(self) -> Iterator[tuple[str, Fault]]:
        if self.size is None:
            if self.image or self.safe_area:
                hint = "Add a line such as `size: 2.5 x 3.5 inches`."
                message = "This means nothing without the finished `size`."
                yield "image" if self.image else "safe_area", Fault(message, hint, "missing-field")
            return
        width, height = self.size.pixels
        cut = f"At {DOTS_PER_INCH} dots an inch, the finished size is {width} x {height} pixels."
        if self.image and (self.image.width < width or self.image.height < height):
            yield "image", Fault("The image is smaller than the piece.", cut, "out-of-range")
        if self.safe_area and (self.safe_area.width > width or self.safe_area.height > height):
            yield "safe_area", Fault("The safe area is larger than the piece.", cut, "out-of-range")
