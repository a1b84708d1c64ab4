"""What one copy of the game costs and weighs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from lu_lang.diagnostics import ContentError
from lu_lang.english import listed
from lu_lang.model.components import Component, Money
from lu_lang.model.pack import Pack
from lu_lang.printing.pieces import Printable, pieces_of
from lu_lang.workspace.finding import pack_root
from lu_lang.workspace.loading import PackLike, Workspace, loaded, path_to


@dataclass(frozen=True)
class CostLine:
    """A figure is None where the component doesn't give what it needs."""

    component: Component
    pieces: dict[str, int]
    """How many of each kind, with copies."""

    @property
    def items(self) -> int:
        return sum(self.pieces.values())

    @property
    def sheets(self) -> int:
        return -(-self.items // self.component.items_per_sheet)

    @property
    def free_places(self) -> int:
        return -self.items % self.component.items_per_sheet

    @property
    def price(self) -> Decimal | None:
        return _times(self.component.price_per_sheet, self.sheets)

    @property
    def bulk_price(self) -> Decimal | None:
        """A component with no bulk price costs the same in bulk."""
        component = self.component
        return _times(component.bulk_price_per_sheet or component.price_per_sheet, self.sheets)

    @property
    def price_per_item(self) -> Decimal | None:
        sheet = _times(self.component.price_per_sheet, 1)
        return None if sheet is None else to_the_cent(sheet / self.component.items_per_sheet)

    @property
    def ounces(self) -> Decimal | None:
        weight = self.component.weight
        if weight is None:
            return None
        return weight.ounces * (self.sheets if weight.each == "sheet" else self.items)


@dataclass(frozen=True)
class Cost:
    """A total is None unless every piece has its part of it."""

    lines: list[CostLine]
    unplaced: dict[str, int]
    """The pieces that no component holds."""
    currency: str

    @property
    def price(self) -> Decimal | None:
        return self._total([line.price for line in self.lines])

    @property
    def bulk_price(self) -> Decimal | None:
        return self._total([line.bulk_price for line in self.lines])

    @property
    def ounces(self) -> Decimal | None:
        return self._total([line.ounces for line in self.lines])

    @property
    def bulk_from(self) -> int | None:
        return max((line.component.bulk_from or 0 for line in self.lines), default=0) or None

    def _total(self, parts: list[Decimal | None]) -> Decimal | None:
        known = [part for part in parts if part is not None]
        return sum(known, Decimal()) if len(known) == len(parts) and not self.unplaced else None


def cost_of(pack: PackLike, *, new_only: bool = False, since: str | None = None) -> Cost:
    """Raises `ContentError` if there is nothing to add up. The options are those of printing."""
    if new_only or since is not None:
        from lu_lang.printing.changes import wanted_pieces

        root = pack_root(path_to(pack))
        compilation = Workspace().load(root)
        return _cost(compilation.pack, wanted_pieces(compilation, root, new_only, since).pieces)
    pack = loaded(pack)
    return _cost(pack, pieces_of(pack))


def _cost(pack: Pack, pieces: Iterable[Printable]) -> Cost:
    if not pack.components:
        example = 'component "Card" { ... }` with `holds`, `items per sheet` and `price per sheet'
        raise ContentError("This pack declares no components.", f"Add a `{example}`.")
    signs = sorted({price.sign for c in pack.components for price in c.prices.values()} - {""})
    if len(signs) > 1:
        raise ContentError(f"Prices in {listed(signs)} can't be added up.", "Use one currency.")
    counts: dict[str | None, Counter[str]] = {}
    for piece in pieces:
        holder = piece.stock.name if piece.stock.component else None
        counts.setdefault(holder, Counter())[piece.kind] += piece.copies
    lines = [
        CostLine(c, dict(counts[c.name].most_common())) for c in pack.components if c.name in counts
    ]
    return Cost(lines, dict(counts.get(None, {})), "".join(signs))


def to_the_cent(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _times(price: Money | None, count: int) -> Decimal | None:
    return Decimal(price.amount) * count if price else None
