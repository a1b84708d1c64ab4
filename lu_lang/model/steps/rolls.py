"""Steps that change the dice of an attack."""

from typing import Annotated, Literal

from annotated_types import Interval

from lu_lang import limits
from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared
from lu_lang.model.footprints import (
    Footprint,
    Way,
    reading,
    together,
    writing,
)
from lu_lang.model.formulas import (
    Amount,
    DamageName,
    DieName,
    Numeric,
    SymbolName,
    recalling,
)
from lu_lang.model.steps.operation import Operation

DiceCount = Annotated[int, Interval(ge=1, le=limits.DICE)]


class AddToRoll(Operation):
    """More dice, a bonus for a symbol, or a flat bonus. Dice are added, then replaced, then
    dropped. Only dice that an attack simply adds up are changed, not those inside `max`, a product
    or `total ... on`. `for each` and `for every` also follow `deal` and `heal`.

    > add 1 white
    > add 1 for each adjacent ally
    > add 1 white for every 2 missing health of self
    > add 1 for every 3 turns
    > add 1 per star
    > add 2
    """

    says = "add {amount}"
    wants = ("bonus",)
    type: Literal["add_to_roll"] = "add_to_roll"
    amount: Numeric

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.RAISE, a.ROLL, amount=self.amount)


class AddDamage(Operation):
    """A packet of its own, dealt only if the attack hits.

    > add 1 arcane damage
    """

    says = "add {amount} {damage_type} damage"
    wants = ("bonus",)
    type: Literal["add_damage"] = "add_damage"
    amount: Amount
    damage_type: DamageName

    def footprint(self, this: Declared | None) -> Footprint:
        adding = writing(Way.RAISE, a.ROLL, amount=self.amount)
        return together((adding, recalling(self.damage_type)))


class SetDice(Operation):
    """In place of the attack's own formula. Other changes still apply, and the last one counts.

    > roll 3 white instead
    """

    says = "roll {amount} instead"
    wants = ("pool",)
    type: Literal["set_dice"] = "set_dice"
    amount: Numeric

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.SET, a.ROLL, amount=self.amount)


class RollTwice(Operation):
    """The whole pool, with its rerolls. Several count as one, and higher and lower cancel.

    > roll twice and keep the higher
    """

    says = "roll twice and keep the {keep}"
    wants = ("pool",)
    type: Literal["roll_twice"] = "roll_twice"
    keep: Literal["higher", "lower"]

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.ROLL)


class Retype(Operation):
    """Changes the type of the attack's own packet. Added damage keeps its type.

    > the damage becomes sacred
    """

    says = "the damage becomes {damage_type}"
    wants = ("pool",)
    type: Literal["retype"] = "retype"
    damage_type: DamageName

    def footprint(self, this: Declared | None) -> Footprint:
        changing = writing(Way.ALTER, a.ROLL, Thing(Aspect.LABEL))
        return together((changing, recalling(self.damage_type)))


class DropDice(Operation):
    """The weakest dice go first, and number dice last.

    > drop 1 die
    """

    wants = ("pool",)
    type: Literal["drop_dice"] = "drop_dice"
    count: Amount

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER, a.ROLL, amount=self.count)


class ReplaceDice(Operation):
    """Replaces as many as there are, after all dice have been added.

    > replace 2 white with 2 blue
    """

    says = "replace {count} {old} with {new_count} {new}"
    wants = ("pool",)
    type: Literal["replace_dice"] = "replace_dice"
    count: DiceCount
    old: DieName
    new_count: DiceCount
    new: DieName

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.ROLL)


class Reroll(Operation):
    """Rerolls dice that show a symbol: the best dice first, and each once.

    > reroll up to 2 blank
    > reroll all blank
    """

    says = "reroll up to {count} {symbol}"
    wants = ("bonus",)
    type: Literal["reroll"] = "reroll"
    count: DiceCount
    symbol: SymbolName

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.ROLL)


class PickRerolls(Operation):
    """The player picks at once among the symbol dice and plain dice such as `d6`. Monsters, bots
    and odds take those furthest below their average.

    > after self rolls: reroll up to 2 dice
    > after self rolls: reroll any dice
    """

    type: Literal["pick_rerolls"] = "pick_rerolls"
    wants = ("faces", "bonus")
    count: DiceCount

    def footprint(self, this: Declared | None) -> Footprint:
        return together((reading(a.CHOICE, a.CHANCE), writing(Way.ALTER, a.ROLL)))


class TurnDice(Operation):
    """Turns dice to a side that shows another symbol, where they have one. It works at once, before
    that moment's added dice and rerolls.

    > after self rolls: change up to 2 blank to star
    """

    says = "change up to {count} {old} to {new}"
    wants = ("faces", "bonus")
    type: Literal["turn_dice"] = "turn_dice"
    count: DiceCount
    old: SymbolName
    new: SymbolName

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.ROLL)


class Explode(Operation):
    """Each die that shows the symbol at once adds another like it, which can explode too, up to 10.

    > after self rolls: explode star
    """

    says = "explode {symbol}"
    wants = ("faces", "bonus")
    type: Literal["explode"] = "explode"
    symbol: SymbolName

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.RAISE, a.ROLL)


RollModifier = AddToRoll | AddDamage | DropDice | ReplaceDice | Reroll | SetDice | RollTwice
RollStep = RollModifier | Retype | PickRerolls | TurnDice | Explode
