from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.diagnostics import Label
from lu_lang.english import counted
from lu_lang.model.components import Component
from lu_lang.model.spelling import spell


def find(context: Context) -> Iterator[Finding]:
    for component in context.pack.components:
        if context.sure(component, "items_per_sheet", "price_per_sheet"):
            yield from _against_the_sheet(context, component)
    yield from _mixed_currencies(context)


def _against_the_sheet(context: Context, component: Component) -> Iterator[Finding]:
    sheet, item = component.price_per_sheet, component.price_per_item
    if sheet is None:
        return
    of_sheet = (Label(context.places.of(component, "price_per_sheet"), "The price of a sheet."),)
    if item:
        places = max(2, -int(Decimal(item.amount).as_tuple().exponent))
        exact = Decimal(sheet.amount) / component.items_per_sheet
        right = exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        if right != item.amount:
            yield Finding(
                f"With {counted(component.items_per_sheet, 'item')} on a sheet at {spell(sheet)}, "
                f"one costs {sheet.sign}{right}, not {spell(item)}.",
                context.places.of(component, "price_per_item"),
                ("One of the three numbers is mistyped. Costs are worked out from the sheet.",),
                of_sheet,
            )
    if (bulk := component.bulk_price_per_sheet) and bulk.amount > sheet.amount:
        yield Finding(
            "A sheet costs more in bulk than on its own.",
            context.places.of(component, "bulk_price_per_sheet"),
            ("Are the two prices swapped?",),
            of_sheet,
        )


def _mixed_currencies(context: Context) -> Iterator[Finding]:
    first_in = {
        price.currency: (component, attribute)
        for component in reversed(context.pack.components)
        for attribute, price in component.prices.items()
        if price.currency
    }
    if len(first_in) > 1:
        one, other = sorted(first_in)[:2]
        yield Finding(
            f"This price is in {other}, but another is in {one}, so they can't be added up.",
            context.places.of(*first_in[other]),
            ("Give every price in one currency.",),
            (Label(context.places.of(*first_in[one]), f"This is in {one}."),),
        )


CHECK = Check(
    code="wrong-price",
    severity="warning",
    summary="A component's prices disagree.",
    explanation=(
        "The price per item must be the sheet's price shared among its items, rounded to the "
        "cent. The bulk price can't be above the single one, and a pack uses one currency."
    ),
    bad="""\
component "Small Card" {
  items per sheet: 20
  price per sheet: $3.00
  price per item: $0.51
}
""",
    mended="""\
component "Small Card" {
  items per sheet: 20
  price per sheet: $3.00
  price per item: $0.15
}
""",
    find=find,
)
