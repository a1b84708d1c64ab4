"""Steps: the things that an effect can do."""

from __future__ import annotations

from typing import Annotated, ClassVar, Literal

from annotated_types import Interval
from pydantic import Field

from lu_lang import limits
from lu_lang.model.base import Binds, Fault, Phrase, Ref, Supplies
from lu_lang.model.formulas import (
    ITEM_KINDS,
    Amount,
    DamageName,
    DieName,
    Group,
    LabelName,
    Numeric,
    Quantity,
    StatOf,
    StatusName,
    SymbolName,
    Truth,
    Variable,
    Who,
)
from lu_lang.model.settings import SWITCHES, UNCHANGING
from lu_lang.model.sorts import (
    BEING_CHANGED,
    FIGURE,
    ON_MAP,
    THIS_IS_QUEST,
    THIS_IS_STATUS,
    misuse,
    misuse_of_target,
    this_sort,
)

Deck = Literal["room", "encounter", "treasure"]
DeckCardName = Annotated[str, Ref(("room", "encounter", "quest", *ITEM_KINDS), "card")]
DiceCount = Annotated[int, Interval(ge=1, le=limits.DICE)]

ADJUSTABLE_STATS = ("full health", "move", "range", "actions", "hands", "reload")
"""The stats that a standing effect may change, for as long as it is in play."""


class Operation(Phrase):
    wants: ClassVar[tuple[str, ...]] = ("moment",)

    def needs(self) -> frozenset[str]:
        return frozenset(self.wants)

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse(self, supplied)


class Nothing(Operation):
    says = "do nothing"
    type: Literal["nothing"] = "nothing"


class Branch(Operation):
    says = "if {condition}: {steps:steps}[; otherwise: {otherwise:steps}]"
    type: Literal["branch"] = "branch"
    condition: Truth
    steps: tuple[Step, ...]
    otherwise: tuple[Step, ...] = ()


class ForEach(Operation):
    """Each member in turn is the target."""

    says = "for each {group:each}: {steps:steps}"
    type: Literal["for_each"] = "for_each"
    group: Annotated[Group, Binds(frozenset({"target"}))]
    steps: tuple[Step, ...]

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse_of_target(self.group, self.steps, supplied)


class Optional(Operation):
    says = "you may {steps:steps}"
    type: Literal["optional"] = "optional"
    steps: tuple[Step, ...]


class Alternative(Phrase):
    says = "({steps:steps})"
    type: Literal["alternative"] = "alternative"
    steps: tuple[Step, ...]


class Choice(Operation):
    says = "either {alternatives: or }"
    type: Literal["choice"] = "choice"
    alternatives: tuple[Alternative, ...]


class Deal(Operation):
    """Damage with no attack roll. It counts as from a room if a room or a hazard deals it."""

    says = "deal {amount} [{damage_type} ]damage to {who}"
    roles: ClassVar = {"who": (FIGURE, "take damage")}
    type: Literal["deal"] = "deal"
    amount: Amount
    damage_type: DamageName | None = None
    who: Who


class WithDice(Phrase):
    says = "for {amount} [{damage_type} ]damage"
    type: Literal["with_dice"] = "with_dice"
    amount: Amount
    damage_type: DamageName | None = None


class MakeAttack(Operation):
    """`self` attacks: with the given dice at any range, or else with a weapon that is in range."""

    says = "attack {who}[ {dice}]"
    wants = ("moment", "self")
    roles: ClassVar = {"who": (FIGURE, "be attacked")}
    type: Literal["make_attack"] = "make_attack"
    who: Who
    dice: WithDice | None = None


class Heal(Operation):
    says = "heal {who} by {amount}"
    roles: ClassVar = {"who": (FIGURE, "be healed")}
    type: Literal["heal"] = "heal"
    who: Who
    amount: Amount


class Defeat(Operation):
    """The figure falls, whatever its health."""

    says = "defeat {who}"
    roles: ClassVar = {"who": (FIGURE, "be defeated")}
    type: Literal["defeat"] = "defeat"
    who: Who


class Banish(Operation):
    """The figure leaves the game for good."""

    says = "banish {who}"
    roles: ClassVar = {"who": (FIGURE, "be banished")}
    type: Literal["banish"] = "banish"
    who: Who


class ShoveFigure(Operation):
    """Away from or toward `self`, stopping at the edge and at other figures."""

    says = "{way} {who} by {hexes}"
    wants = ("moment", "self")
    roles: ClassVar = {"who": (FIGURE, "be pushed or pulled")}
    type: Literal["shove_figure"] = "shove_figure"
    way: Literal["push", "pull"]
    who: Who
    hexes: Amount


class MoveFigure(Operation):
    """Walks up to the figure's move; `next to` jumps any distance."""

    says = "move {who} {heading} {goal}"
    roles: ClassVar = {"who": (FIGURE, "move"), "goal": (ON_MAP, "be moved toward")}
    type: Literal["move_figure"] = "move_figure"
    who: Who
    heading: Literal["toward", "away from", "next to"]
    goal: Who


class SwapPlaces(Operation):
    says = "swap {who} with {other}"
    roles: ClassVar = {"who": (FIGURE, "swap places"), "other": (FIGURE, "swap places")}
    type: Literal["swap_places"] = "swap_places"
    who: Who
    other: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return _only_one(self.who) or _only_one(self.other) or misuse(self, supplied)


def _only_one(who: Who) -> Fault | None:
    if isinstance(who, Group) and who.quantifier == "all" and who.noun != "boss":
        hint = "Say which, as in `a hero` or `the nearest enemy`."
        return Fault("This needs one figure, not a whole group.", hint)
    return None


class ActivateAgain(Operation):
    """An extra activation, as soon as none is under way."""

    says = "{who} {verb:verb} again"
    verb: ClassVar[str] = "activate"
    roles: ClassVar = {"who": (FIGURE, "activate")}
    type: Literal["activate_again"] = "activate_again"
    who: Who


class Summon(Operation):
    """Figures join the side of `self` for the fight. `with this` arms them with this weapon."""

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


class Duration(Phrase):
    type: Literal["duration"] = "duration"
    count: Amount | None = None
    period: Literal["round", "turn", "game"]


class GiveStatus(Operation):
    """With no duration, until the end of the fight or, outside one, of the turn."""

    says = "give {status:quoted} to {who}[ {duration}]"
    roles: ClassVar = {"who": (ON_MAP, "have a status")}
    type: Literal["give_status"] = "give_status"
    status: StatusName
    who: Who
    duration: Duration | None = None


class RemoveStatus(Operation):
    says = "remove {status:quoted} from {who}"
    roles: ClassVar = {"who": (ON_MAP, "have a status")}
    type: Literal["remove_status"] = "remove_status"
    status: StatusName
    who: Who


class Change(Operation):
    """Raises, lowers or sets Darkness, the turn, a track, a counter, a stat or pending damage."""

    wants = ()
    type: Literal["change"] = "change"
    way: Literal["raise", "lower", "set"]
    quantity: Annotated[Quantity, Supplies(frozenset({BEING_CHANGED}))]
    amount: Amount

    def needs(self) -> frozenset[str]:
        stands = isinstance(self.quantity, StatOf) and self.quantity.stat in ADJUSTABLE_STATS
        return frozenset() if stands else frozenset({"moment"})

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if not isinstance(self.quantity, Variable) or self.quantity.name in ("darkness", "turn"):
            return None
        name = self.quantity.name
        if name not in ("damage", "healing"):
            return Fault(f"`{name}` can be read, but not changed.", "Declare a counter to change.")
        if "pending" not in supplied:
            hint = "Change it in `before self takes damage` or `before self heals`."
            return Fault(f"The {name} can't be changed at this moment.", hint)
        return None


class SetRule(Operation):
    """Overrides a setting: from then on, or as a standing effect while the card is in play."""

    says = "set rule {setting} to {value}"
    wants = ()
    type: Literal["set_rule"] = "set_rule"
    setting: Annotated[str, Ref(("setting",), "rule setting")]
    value: Numeric | bool

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.setting in UNCHANGING:
            hint = "Set it in `settings` or in a mission."
            return Fault(f"`{self.setting}` can't change during a game.", hint)
        if isinstance(self.value, bool) != (self.setting in SWITCHES):
            wanted = "`yes` or `no`" if self.setting in SWITCHES else "a number"
            return Fault(f"`{self.setting}` takes {wanted}.", f"Write {wanted} after `to`.")
        return None


class AddToRoll(Operation):
    """More dice, a bonus for a symbol, or a flat bonus."""

    says = "add {amount}"
    wants = ("bonus",)
    type: Literal["add_to_roll"] = "add_to_roll"
    amount: Numeric


class AddDamage(Operation):
    """A packet of its own, dealt only if the attack hits."""

    says = "add {amount} {damage_type} damage"
    wants = ("bonus",)
    type: Literal["add_damage"] = "add_damage"
    amount: Amount
    damage_type: DamageName


class DropDice(Operation):
    wants = ("pool",)
    type: Literal["drop_dice"] = "drop_dice"
    count: Amount


class ReplaceDice(Operation):
    """Replaces as many as there are, after all dice have been added."""

    says = "replace {count} {old} with {new_count} {new}"
    wants = ("pool",)
    type: Literal["replace_dice"] = "replace_dice"
    count: DiceCount
    old: DieName
    new_count: DiceCount
    new: DieName


class Reroll(Operation):
    says = "reroll up to {count} {symbol}"
    wants = ("bonus",)
    type: Literal["reroll"] = "reroll"
    count: DiceCount
    symbol: SymbolName


class TurnDice(Operation):
    """Turns dice to a side that shows another symbol, where they have one."""

    says = "change up to {count} {old} to {new}"
    wants = ("faces", "bonus")
    type: Literal["turn_dice"] = "turn_dice"
    count: DiceCount
    old: SymbolName
    new: SymbolName


class Explode(Operation):
    """Each die that shows the symbol adds another like it, which can explode in turn."""

    says = "explode {symbol}"
    wants = ("faces", "bonus")
    type: Literal["explode"] = "explode"
    symbol: SymbolName


class NudgeBossRoll(Operation):
    """Changes the first die of `appears`: on the next roll, or as a standing effect on each."""

    says = "{way} the boss roll by {amount}"
    wants = ()
    type: Literal["nudge_boss_roll"] = "nudge_boss_roll"
    way: Literal["raise", "lower"]
    amount: Amount


class RerollBoss(Operation):
    """If the roll would bring the boss it is made again: the next, or as a standing effect each."""

    says = "reroll the boss roll"
    wants = ()
    type: Literal["reroll_boss"] = "reroll_boss"


class GainCard(Operation):
    """A fresh copy, from outside the decks."""

    says = "gain {card:quoted}"
    type: Literal["gain_card"] = "gain_card"
    card: Annotated[str, Ref(("quest", *ITEM_KINDS), "item or quest")]


class Discard(Operation):
    says = "discard {what}"
    type: Literal["discard"] = "discard"
    what: Who


class HandOver(Operation):
    """Items change hands, with whatever is attached to them."""

    says = "hand {what} to {who}"
    roles: ClassVar = {"what": (("an item",), "change hands"), "who": (FIGURE, "hold items")}
    type: Literal["hand_over"] = "hand_over"
    what: Who
    who: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse(self, supplied) or _only_one(self.who)


class EndQuest(Operation):
    """With its reward and `success`, or with its `failure`."""

    says = "{ending} {quest}"
    type: Literal["end_quest"] = "end_quest"
    ending: Literal["complete", "fail"]
    quest: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        is_this = getattr(self.quest, "word", None) == "this" and THIS_IS_QUEST in supplied
        if is_this or self.quest.type == "named":
            return None
        hint = "Write `this` on the quest itself, or its name in double quotes."
        return Fault(f"Only a quest can {self.ending.replace('complete', 'be completed')}.", hint)


class Draw(Operation):
    """Draws by Darkness, as a room does."""

    says = "draw {count:amount} from the {deck} deck"
    type: Literal["draw"] = "draw"
    count: Amount
    deck: Deck

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.deck == "room":
            return Fault("Rooms are drawn only by taking an exit.", "Try `reveal the next room`.")
        return None


class Mill(Operation):
    says = "discard {count:amount} from the {deck} deck"
    type: Literal["mill"] = "mill"
    count: Amount
    deck: Deck


class ShuffleDeck(Operation):
    """Shuffles a deck together with its discards."""

    says = "shuffle the {deck} deck"
    type: Literal["shuffle_deck"] = "shuffle_deck"
    deck: Deck


class InsertCard(Operation):
    """Fresh copies, from outside the decks."""

    says = (
        "{on_top:put|shuffle} [{count:amount} ]{card:quoted} "
        "{on_top:on top of|into} the {deck} deck"
    )
    type: Literal["insert_card"] = "insert_card"
    count: Amount | None = None
    card: DeckCardName
    deck: Deck
    on_top: bool


class RemoveCard(Operation):
    """Takes every copy out of a deck and its discards."""

    says = "remove {card:quoted} from the {deck} deck"
    type: Literal["remove_card"] = "remove_card"
    card: DeckCardName
    deck: Deck


class Reorder(Operation):
    """The players look at the top cards, and put them back in any order."""

    says = "reorder the top {count:amount} of the {deck} deck"
    type: Literal["reorder"] = "reorder"
    count: Amount
    deck: Deck


class Reveal(Operation):
    """Shows the next room, or the card that each exit would bring."""

    says = "reveal the next {deck}"
    type: Literal["reveal"] = "reveal"
    deck: Deck


class EndGame(Operation):
    says = "{ending} the game"
    type: Literal["end_game"] = "end_game"
    ending: Literal["win", "lose"]


class FaceChallenge(Operation):
    """Each figure makes the challenge's check, and does so again until the condition holds."""

    says = "{who} {verb:verb} {challenge:quoted}[ until {until}]"
    verb: ClassVar[str] = "face"
    roles: ClassVar = {"who": (FIGURE, "face a challenge")}
    type: Literal["face_challenge"] = "face_challenge"
    who: Who
    challenge: Annotated[str, Ref(("challenge",), "challenge")]
    until: Truth | None = None


class Origin(Phrase):
    says = "from [{tags: or } ]{kind}"
    type: Literal["origin"] = "origin"
    tags: tuple[LabelName, ...] = ()
    kind: Literal["attacks", "rooms"]


class Resist(Operation):
    """Lowers each packet that matches. No amount means all of it; no `who` means `self`."""

    type: Literal["resist"] = "resist"
    who: Who | None = None
    amount: Amount | None = None
    damage_types: tuple[DamageName, ...] = ()
    origin: Origin | None = None

    def needs(self) -> frozenset[str]:
        return frozenset({"standing"} if self.who else {"standing", "self"})


class Pierce(Operation):
    """Of the resistance to each packet. On a weapon or its attachments, only that weapon's."""

    wants = ("standing", "self")
    type: Literal["pierce"] = "pierce"
    amount: Annotated[int, Interval(ge=1)] | None = None
    """None for all of it, and then even for `resist all`."""


class Cannot(Operation):
    says = "{who} cannot {deed}"
    wants = ("standing",)
    type: Literal["cannot"] = "cannot"
    who: Who
    deed: Literal["attack", "move", "flee", "be pushed", "be dropped"]


class Hunt(Operation):
    """Figures that act by the rules go for this prey, or the nearest of several."""

    says = "{who} {verb:verb} {prey}"
    verb: ClassVar[str] = "hunt"
    wants = ("standing",)
    roles: ClassVar = {"who": (FIGURE, "hunt"), "prey": (FIGURE, "be hunted")}
    type: Literal["hunt"] = "hunt"
    who: Who
    prey: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if getattr(self.prey, "word", None) in ("target", "attacker"):
            hint = 'Give it a status in a trigger, and write `self hunts enemies having "Prey"`.'
            return Fault("With no event, there is nobody for this to be about.", hint)
        return misuse(self, supplied)


class Initiative(Operation):
    """It activates before, or after, every figure without this."""

    says = "{who} {verb:verb} {place}"
    verb: ClassVar[str] = "act"
    wants = ("standing",)
    roles: ClassVar = {"who": (FIGURE, "activate")}
    type: Literal["initiative"] = "initiative"
    who: Who
    place: Literal["first", "last"]


class Widen(Operation):
    """A deck's cards match at this much more Darkness, each way."""

    says = "widen {deck} ranges by {amount}"
    wants = ("standing",)
    type: Literal["widen"] = "widen"
    deck: Deck
    amount: Amount

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.deck == "room":
            return Fault("Rooms have no Darkness range.", "Write `treasure` or `encounter`.")
        return None


RollModifier = AddToRoll | AddDamage | DropDice | ReplaceDice | Reroll

Step = Annotated[
    Nothing
    | Branch
    | ForEach
    | Optional
    | Choice
    | Deal
    | MakeAttack
    | Heal
    | Defeat
    | Banish
    | ShoveFigure
    | MoveFigure
    | SwapPlaces
    | ActivateAgain
    | Summon
    | GiveStatus
    | RemoveStatus
    | Change
    | SetRule
    | RollModifier
    | TurnDice
    | Explode
    | NudgeBossRoll
    | RerollBoss
    | GainCard
    | Discard
    | HandOver
    | EndQuest
    | Draw
    | Mill
    | ShuffleDeck
    | InsertCard
    | RemoveCard
    | Reorder
    | Reveal
    | EndGame
    | FaceChallenge
    | Resist
    | Pierce
    | Cannot
    | Hunt
    | Initiative
    | Widen,
    Field(discriminator="type"),
]
