"""An amount of a counter: what a hero starts with, or what an item costs."""

from typing import Annotated, Literal

from lu_lang.model.base import Form, Phrase, Ref


class CounterAmount(Phrase):
    says = "{amount} {counter}"
    type: Literal["counter_amount"] = "counter_amount"
    amount: int
    counter: Annotated[str, Ref(("counter",), "counter")]


CounterAmounts = Annotated[
    tuple[CounterAmount, ...], Form("counter_amount", "a number and a counter", "3 coins")
]
