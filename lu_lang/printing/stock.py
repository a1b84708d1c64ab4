"""What each piece is printed on, in pixels at 300 dots an inch."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from lu_lang.diagnostics import ContentError
from lu_lang.english import quoted
from lu_lang.model.components import DOTS_PER_INCH, Component, Holder, Size
from lu_lang.model.pack import Pack

Pixels = tuple[int, int]
H = TypeVar("H", bound=Holder)

_MARGINS = DOTS_PER_INCH // 4
"""An eighth of an inch on each side: from the image to the cut, and from there to safety."""
_PLAIN_SIZES = {"booklet": (2400, 3000), "board": (3000, 3000), "box": (3000, 3000)}
_PLAIN_CARD = (750, 1050)
_GOES_WITH = {"entrance": "room", "creature": "encounter", "boss": "hero"} | dict.fromkeys(
    ("weapon", "armour", "attachment", "gadget", "bomb", "potion", "quest"), "treasure"
)


class Stock(NamedTuple):
    name: str
    image: Pixels
    cut: Pixels
    safe: Pixels
    hexagon: bool = False
    depth: int | None = None
    """Of a box's sides."""
    component: Component | None = None


def _plain(name: str, cut: Pixels) -> Stock:
    return Stock(name, _grown(cut, _MARGINS), cut, _grown(cut, -_MARGINS))


def _grown(size: Pixels, by: int) -> Pixels:
    return max(1, size[0] + by), max(1, size[1] + by)


def _stock_of(component: Component) -> Stock:
    usual = next((_PLAIN_SIZES[k] for k in component.kinds if k in _PLAIN_SIZES), _PLAIN_CARD)
    plain = _plain(component.name, component.size.pixels if component.size else usual)
    image, safe = component.image, component.safe_area
    return plain._replace(
        image=(image.width, image.height) if image else plain.image,
        safe=(safe.width, safe.height) if safe else plain.safe,
        hexagon=bool(component.shape and component.shape.word == "hexagon"),
        depth=_depth_of(component.size),
        component=component,
    )


def _depth_of(size: Size | None) -> int | None:
    return round(size.depth * size.pixels[0] / size.width) if size and size.depth else None


def holdings(holders: Iterable[H]) -> tuple[dict[str, H], dict[str, H]]:
    """The holder of each kind, and of each card. Raises `ContentError` where two hold the same."""
    of_kind: dict[str, H] = {}
    of_card: dict[str, H] = {}
    for holder in holders:
        for held, keys in ((of_kind, holder.kinds), (of_card, holder.cards)):
            for key in keys:
                if (first := held.setdefault(key, holder)) is not holder:
                    both = f"Both {quoted(first.name)} and {quoted(holder.name)}"
                    raise ContentError(f"{both} hold the {key}.", "Take it off one of them.")
    return of_kind, of_card


class Stocks:
    """Which component holds what."""

    def __init__(self, pack: Pack) -> None:
        stocks = {component.name: _stock_of(component) for component in pack.components}
        self._of_kind, self._of_card = (
            {key: stocks[component.name] for key, component in held.items()}
            for held in holdings(pack.components)
        )

    def holds(self, kind: str) -> bool:
        return kind in self._of_kind

    def of(self, kind: str, card: str = "") -> Stock:
        held = self._of_card.get(card) or self._of_kind.get(kind)
        held = held or self._of_kind.get(_GOES_WITH.get(kind, ""))
        if kind == "booklet":
            return held or _plain("Plain Booklet", _PLAIN_SIZES[kind])
        return held or _plain("Plain Card", _PLAIN_CARD)
