"""A copy's cost, as text and as JSON."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from lu_lang.english import counted, listed, plural, quoted
from lu_lang.model.components import grams
from lu_lang.printing.cost import Cost, CostLine, to_the_cent
from lu_lang.wording.plain_text import columns

_NOUNS = {"booklet": "page"}


def cost_json(cost: Cost) -> dict[str, Any]:
    """Amounts are strings, so that no reader rounds them."""

    def figures(of: Cost | CostLine) -> dict[str, str | None]:
        return {
            "price": _plain(of.price),
            "bulk_price": _plain(of.bulk_price),
            "ounces": None if of.ounces is None else f"{round(of.ounces, 4).normalize():f}",
        }

    return {
        "currency": cost.currency,
        **figures(cost),
        "bulk_from": cost.bulk_from,
        "components": [
            {
                "name": line.component.name,
                "items": line.items,
                "pieces": line.pieces,
                "sheets": line.sheets,
                "free_places": line.free_places,
                "price_per_item": _plain(line.price_per_item),
                **figures(line),
            }
            for line in cost.lines
        ],
        "unplaced": cost.unplaced,
        "notes": list(_notes(cost)),
    }


def _plain(amount: Decimal | None) -> str | None:
    return None if amount is None else str(to_the_cent(amount))


def cost_text(cost: Cost) -> str:
    def money(amount: Decimal | None) -> str:
        return "unknown" if amount is None else f"{cost.currency}{to_the_cent(amount):,}"

    def figures(of: Cost | CostLine) -> list[str]:
        weight = "unknown" if of.ounces is None else f"{to_the_cent(of.ounces):,} oz"
        return [money(of.price), money(of.bulk_price), weight]

    rows = [["Component", "Items", "Sheets", "Free", "Each", "Single", "Bulk", "Weight"]]
    for line in cost.lines:
        counts = (f"{count:,}" for count in (line.items, line.sheets, line.free_places))
        rows.append([line.component.name, *counts, money(line.price_per_item), *figures(line)])
    rows.append(["One copy", "", "", "", "", *figures(cost)])
    table = columns(rows, left=[0], indent="")
    return "\n".join([*table, "", *_notes(cost)]).rstrip()


def _notes(cost: Cost) -> Iterator[str]:
    for line in cost.lines:
        component, free = line.component, line.free_places
        kind = component.kinds[0] if component.kinds else "card"
        noun = _NOUNS.get(kind, kind)
        if component.most_items and line.items > component.most_items:
            yield (
                f"{quoted(component.name)} takes at most {counted(component.most_items, noun)}, "
                f"but this game needs {line.items:,}."
            )
        elif free:
            more = f"1 more {noun} costs" if free == 1 else f"{free:,} more {plural(noun)} cost"
            yield f"{more} nothing ({component.name})."
    if cost.unplaced:
        pieces = (counted(count, _NOUNS.get(kind, kind)) for kind, count in cost.unplaced.items())
        yield f"No component holds {listed(pieces, 'or', most=20)}, so the totals are unknown."
    if cost.bulk_from:
        yield f"Bulk prices start at {cost.bulk_from:,} copies."
    if cost.ounces:
        yield f"A copy's components weigh {round(grams(cost.ounces)):,} g."
