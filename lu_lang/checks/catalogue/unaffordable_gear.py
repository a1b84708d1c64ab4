from collections import Counter
from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import listed, quoted
from lu_lang.model.figures import Hero
from lu_lang.model.items import Item
from lu_lang.model.pack import Pack
from lu_lang.rules.gear import options_of, total_price


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    items = pack.every(Item) if pack.heroes else ()
    currencies = sorted(total_price(items))
    for hero in pack.heroes if currencies else ():
        for currency in currencies if context.sure(hero, "counters") else ():
            bill = _cheapest_bill(pack, hero, currency)
            funds = sum(given.amount for given in hero.counters if given.counter == currency)
            if bill.total() > funds:
                prices = listed(f"{quoted(name)} {cost}" for name, cost in bill.items() if cost)
                yield Finding(
                    f"{quoted(hero.name)} has {funds} {currency}, but starts with gear that costs "
                    f"{'at least ' * bool(hero.chooses)}{bill.total()}.",
                    context.places.of(hero, "starts_with" if hero.starts_with else "chooses"),
                    (f"It pays for {prices}. Take some out, or give it more under `counters`.",),
                )


def _cheapest_bill(pack: Pack, hero: Hero, currency: str) -> Counter[str]:
    def cost(item: Item) -> int:
        return total_price([item])[currency]

    bill: Counter[str] = Counter()
    for stack in hero.starts_with:
        bill[stack.item] += stack.count * cost(pack.named(Item)[stack.item])
    for pick in hero.chooses:
        offered = sorted(options_of(pick, hero, pack), key=cost)
        for item in offered[:1] * pick.count if pick.repeats else offered[: pick.count]:
            bill[item.name] += cost(item)
    return bill


_PACK = """\
counter coins
gadget "Lantern" {{ price: 2 coins }}
gadget "Rope" {{ price: 3 coins }}
hero "Porter" {{
  counters: {} coins
  starts with: "Lantern", "Rope"
}}
"""

CHECK = Check(
    code="unaffordable-gear",
    severity="error",
    summary="A hero can't pay for their starting gear.",
    explanation=(
        "A hero pays the `price` of each starting item from their `counters`. Where they choose "
        "their gear, the cheapest choice counts."
    ),
    bad=_PACK.format(4),
    mended=_PACK.format(5),
    find=find,
)
