"""Steps that hurt, heal, move and summon figures."""

from typing import Annotated, ClassVar, Literal

from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared, Fault, Ref
from lu_lang.model.footprints import (
    Arrival,
    Brought,
    Footprint,
    Played,
    Way,
    bringing,
    reading,
    together,
    writing,
)
from lu_lang.model.formulas import (
    Amount,
    DamageName,
    Who,
    recalling,
)
from lu_lang.model.sorts import (
    FIGURE,
    ON_MAP,
    THIS_IS_STATUS,
    misuse,
    this_sort,
)
from lu_lang.model.steps.operation import Operation, figures_among, only_one


class Deal(Operation):
    """Damage with no attack roll. It counts as from an attack if a figure or its card deals it,
    from a room if a room or a hazard does, and otherwise as neither.

    > deal d6 heat damage to the target
    """

    says = "deal {amount} [{damage_type} ]damage to {who}"
    roles: ClassVar = {"who": (FIGURE, "take damage")}
    type: Literal["deal"] = "deal"
    amount: Amount
    damage_type: DamageName | None = None
    who: Who

    def footprint(self, this: Declared | None) -> Footprint:
        hurting = writing(Way.LOWER, a.HEALTH, amount=self.amount, on=self.who)
        return together((hurting, recalling(self.damage_type)))


class WithDice(Played):
    says = "for {amount} [{damage_type} ]damage"
    type: Literal["with_dice"] = "with_dice"
    amount: Amount
    damage_type: DamageName | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return recalling(self.damage_type)


class MakeAttack(Operation):
    """`self` attacks without spending an action: with the given dice at any range, or else with a
    weapon that is ready and in reach. On a weapon or its attachments it is that weapon, and
    otherwise the first.

    > attack the nearest enemy
    > attack the target for 2 white heat damage
    """

    says = "attack {who}[ {dice}]"
    wants = ("moment", "self")
    roles: ClassVar = {"who": (FIGURE, "be attacked")}
    type: Literal["make_attack"] = "make_attack"
    who: Who
    dice: WithDice | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.RAISE, a.ATTACK, on=self.who)


class OrderAttack(Operation):
    """Another figure attacks with a weapon that is ready, picking among those in its reach.

    > make the target attack an enemy
    """

    says = "make {who} attack {whom}"
    roles: ClassVar = {"who": (FIGURE, "attack"), "whom": (FIGURE, "be attacked")}
    type: Literal["order_attack"] = "order_attack"
    who: Who
    whom: Who

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.RAISE, a.ATTACK)


class Redirect(Operation):
    """Another figure is attacked instead, at any range. Or it takes the damage whole, against its
    own resistance, with the rest of that hit and what follows `hits`. Nothing is redirected twice,
    or if there is no such figure.

    > before an enemy attacks an ally: redirect the attack to self
    > before an adjacent ally takes damage: redirect the hit to self
    """

    says = "redirect the {blow} to {who}"
    wants = ("moment", "aimed")
    roles: ClassVar = {"who": (FIGURE, "take a hit")}
    type: Literal["redirect"] = "redirect"
    blow: Literal["hit", "attack"]
    who: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return only_one(self.who) or misuse(self, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.ATTACK, a.DAMAGE, a.HEALTH)


class Heal(Operation):
    """Gives health back. A hero who is down gets up.

    > heal allies within 2 by 3
    """

    says = "heal {who} by {amount}"
    roles: ClassVar = {"who": (FIGURE, "be healed")}
    type: Literal["heal"] = "heal"
    who: Who
    amount: Amount

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.RAISE, a.HEALTH, amount=self.amount, on=self.who)


class Defeat(Operation):
    """The figure falls, whatever its health. If it is the boss, the game is won.

    > defeat the target
    """

    says = "defeat {who}"
    roles: ClassVar = {"who": (FIGURE, "be defeated")}
    type: Literal["defeat"] = "defeat"
    who: Who

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER, a.HEALTH)


class Banish(Operation):
    """The figure leaves the game with its gear. If it is the boss, the game is won.

    > banish the target
    """

    says = "banish {who}"
    roles: ClassVar = {"who": (FIGURE, "be banished")}
    type: Literal["banish"] = "banish"
    who: Who

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER, *figures_among(self.who, this))


def _forfeiting() -> Footprint:
    drawn = (Thing(Aspect.DECK, "treasure"), a.ANY_ITEM, a.ANY_QUEST)
    return writing(Way.PREVENT, a.HEALING, *drawn)


class EndFight(Operation):
    """The monsters leave, unless the boss is there.

    > end the fight
    > end the fight with no reward
    """

    says = "end the fight[ {forfeits:with no reward}]"
    type: Literal["end_fight"] = "end_fight"
    forfeits: bool = False

    def footprint(self, this: Declared | None) -> Footprint:
        ending = (reading(a.ANY_BOSS), writing(Way.LOWER, a.ANY_MONSTER, a.FIGHT))
        return together((*ending, *[_forfeiting()] * self.forfeits))


class Forfeit(Operation):
    """For the rest of the turn a fight's end heals nobody, and the room gives no treasure.

    > forfeit the reward
    """

    says = "forfeit the reward"
    type: Literal["forfeit"] = "forfeit"

    def footprint(self, this: Declared | None) -> Footprint:
        return _forfeiting()


class ShoveFigure(Operation):
    """Away from or toward `self`, until the edge or a figure stops it.

    > push the target by 2
    > pull the target by 1
    """

    says = "{way} {who} by {hexes}"
    wants = ("moment", "self")
    roles: ClassVar = {"who": (FIGURE, "be pushed or pulled")}
    type: Literal["shove_figure"] = "shove_figure"
    way: Literal["push", "pull"]
    who: Who
    hexes: Amount

    def footprint(self, this: Declared | None) -> Footprint:
        way = Way.RAISE if self.way == "push" else Way.LOWER
        return writing(way, a.POSITION, amount=self.hexes)


class MoveFigure(Operation):
    """It walks up to its move, or that far, without using its move up. `next to` jumps any
    distance.

    > move self toward the nearest enemy
    > move self away from the target by 2
    > move self next to the target
    """

    says = "move {who} {heading} {goal}[ by {hexes}]"
    roles: ClassVar = {"who": (FIGURE, "move"), "goal": (ON_MAP, "be moved toward")}
    type: Literal["move_figure"] = "move_figure"
    who: Who
    heading: Literal["toward", "away from", "next to"]
    goal: Who
    hexes: Amount | None = None
    """In place of its move."""

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.hexes and self.heading == "next to":
            return Fault("`next to` jumps any distance.", "To go only so far, write `toward`.")
        return misuse(self, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        way = Way.RAISE if self.heading == "away from" else Way.LOWER
        return writing(way, a.POSITION, amount=self.hexes)


class SwapPlaces(Operation):
    """They change places, unless one cannot be pushed. It is not a move.

    > swap self with the target
    """

    says = "swap {who} with {other}"
    roles: ClassVar = {"who": (FIGURE, "swap places"), "other": (FIGURE, "swap places")}
    type: Literal["swap_places"] = "swap_places"
    who: Who
    other: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return only_one(self.who) or only_one(self.other) or misuse(self, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.POSITION)


class ActivateAgain(Operation):
    """An extra activation in this fight, as soon as none is under way.

    > self activates again
    """

    says = "{who} {verb:verb} again"
    verb: ClassVar[str] = "activate"
    roles: ClassVar = {"who": (FIGURE, "activate")}
    type: Literal["activate_again"] = "activate_again"
    who: Who

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.RAISE, a.CONDUCT)


class Summon(Operation):
    """Figures appear beside `self` and on its side, while the map has room. With no `self` they are
    monsters, and start a fight. `with this` lends this weapon until the fight ends. `for good`
    keeps an ally from fight to fight, until it falls.

    > summon 2 "Goblin"
    > summon "Engineer" with this
    > summon "Engineer" for good
    """

    says = "summon [{count:amount} ]{figure:quoted}[ {armed:with this}][ {stays:for good}]"
    type: Literal["summon"] = "summon"
    count: Amount | None = None
    figure: Annotated[str, Ref(("creature", "encounter"), "creature")]
    armed: bool = False
    stays: bool = False
    """An ally goes on with the party when the fight ends."""

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.armed and self.stays:
            hint = "Leave out `with this` or `for good`."
            return Fault("A weapon is lent only until the fight ends.", hint)
        if self.stays and "self" not in supplied:
            hint = "Put the step on an item or a hero. Here it would summon a monster."
            return Fault("Only an ally of the party can stay for good.", hint)
        if self.armed and (this_sort(supplied) != "an item" or THIS_IS_STATUS in supplied):
            return Fault("Only a weapon can be lent with `with this`.", "Leave those words out.")
        return None

    def footprint(self, this: Declared | None) -> Footprint:
        kinds, lent = ("creature", "encounter"), (a.ANY_ITEM,) if self.armed else ()
        summoned = bringing(Brought(kinds, self.figure, Arrival.ON_MAP, self.count or 1))
        return together((summoned, writing(Way.ALTER, *lent)))


FightStep = (
    Deal
    | MakeAttack
    | OrderAttack
    | Redirect
    | EndFight
    | Forfeit
    | Heal
    | Defeat
    | Banish
    | ShoveFigure
    | MoveFigure
    | SwapPlaces
    | ActivateAgain
    | Summon
)
