"""Effects: steps that always hold, that an event sets off, or that a player chooses to take."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import SETS_SCENE, Binds, Declared, Fault, Form, Ref, Supplies
from lu_lang.model.context import TABLE
from lu_lang.model.footprints import (
    ONLY_ITS_PARTS,
    Footprint,
    Phase,
    Played,
    Way,
    When,
    reading,
    together,
    writing,
)
from lu_lang.model.formulas import DamageName, Group, StatusName, Truth, Who, recalling
from lu_lang.model.sorts import (
    FIGURE,
    ON_MAP,
    THIS_IS_FIGURE,
    THIS_IS_QUEST,
    THIS_IS_STATUS,
    misuse,
    misuse_of_target,
    rolls_dice,
)
from lu_lang.model.steps import BossRollStep, Cannot, Change, Initiative, SetRule, Step, Widen


class Occurrence(Played):
    phase: ClassVar = Phase.ANY

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse(self, supplied)


class Strike(Occurrence):
    """A part of an attack. Before `attacks`, dice can be added, replaced and dropped, and an attack
    that is replaced still spends the action and the shot. The other three take only `after`, and
    are always of an attack, even in `the boss rolls`. An attack hits if it is worth 1 or more
    before resistance, and `damage` is then all that got through. `this` strikes with this weapon or
    its host.

    > self attacks
    > an enemy attacks self
    > self rolls
    > this hits an undead enemy
    > self misses
    """

    says = "{who} {verb:verb}[ {whom}]"
    roles: ClassVar = {"who": (ON_MAP, "attack"), "whom": (FIGURE, "be attacked")}
    type: Literal["strike"] = "strike"
    who: Who
    verb: Literal["attack", "roll", "hit", "miss"]
    whom: Who | None = None

    def supplies(self) -> frozenset[str]:
        known = {"attack": (), "roll": ("faces",), "miss": ("faces",), "hit": ("faces", "damage")}
        return frozenset({"target", "attack", *known[self.verb]})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.ATTACK) if self.verb == "attack" else reading(a.ATTACK, a.ROLL)


class Harm(Occurrence):
    """One packet of damage that gets past resistance, from a figure, a weapon or `this`. Before it
    is taken, `damage` can be changed. `resists` takes only `after`, and `damage` is then what was
    prevented: for `this`, by that card or its host.

    > self takes damage
    > an ally takes heat damage from an enemy
    > self damages an enemy
    > this resists arcane damage
    """

    says = "{who} {verb:verb} [{damage_type} ]damage[ from {by}]"
    type: Literal["harm"] = "harm"
    who: Who
    verb: Literal["take", "resist"]
    damage_type: DamageName | None = None
    by: Who | None = None
    """The figure, weapon or card that deals it."""

    def supplies(self) -> frozenset[str]:
        return frozenset({"target", "attack", "damage"})

    def footprint(self, this: Declared | None) -> Footprint:
        return together((reading(a.DAMAGE, a.HEALTH), recalling(self.damage_type)))


class Deed(Occurrence):
    """Something that happens to one figure or card, which is `the target`. A figure heals only if
    health is missing, and `healing` can be changed before it. `defeats` is a fall from that one's
    damage, and a figure whose fall is replaced keeps at least 1 health. Being pushed is not a move.
    Heroes appear when the game starts, and a boss whose appearing is replaced rolls again next
    turn.

    > self activates
    > an enemy moves
    > self heals
    > an ally falls
    > self defeats an enemy
    > a boss appears
    """

    type: Literal["deed"] = "deed"
    who: Who
    verb: Literal["activate", "move", "heal", "fall", "appear"]
    by: Who | None = None
    """For a fall: the figure, weapon or card whose damage fells it."""

    def supplies(self) -> frozenset[str]:
        known = {"heal": ("healing",), "fall": ("attack",)}
        return frozenset({"target", *known.get(self.verb, ())})

    def footprint(self, this: Declared | None) -> Footprint:
        match self.verb:
            case "activate":
                return reading(a.CONDUCT)
            case "move":
                return reading(a.POSITION)
            case "heal" | "fall":
                return reading(a.HEALTH, *[a.DAMAGE] * bool(self.by))
            case "appear":
                return reading(*self.who.means(this))


class StatusChange(Occurrence):
    """A repeat refreshes the duration, and is no event. A status with a `limit` stacks, by at most
    that many at once.

    > self gains "Hobbled"
    > an ally loses "Hobbled"
    """

    says = "{who} {verb:verb} {status:quoted}"
    roles: ClassVar = {"who": (ON_MAP, "have a status")}
    type: Literal["status_change"] = "status_change"
    who: Who
    verb: Literal["gain", "lose"]
    status: StatusName

    def supplies(self) -> frozenset[str]:
        return frozenset({"target"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(Thing(Aspect.STATUS, self.status))


class Handling(Occurrence):
    """Only `after`: a figure takes a card's action, or draws or gains an item. The card is
    `the target`.

    > self uses "Fire Flask"
    > a hero finds an item
    """

    says = "{who} {verb:verb} {what}"
    roles: ClassVar = {"who": (FIGURE, "use or find a card"), "what": (ON_MAP, "be used or found")}
    type: Literal["handling"] = "handling"
    who: Who
    verb: Literal["use", "find"]
    what: Who

    def supplies(self) -> frozenset[str]:
        return frozenset({"target"})

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(
            *self.what.means(this), *((a.CHOICE, a.CONDUCT) if self.verb == "use" else ())
        )


class Moment(Played):
    """Only `before` and `after`. On entering a room, both come once Darkness is set, with the
    hazards between them. On leaving one, both come while its effects still hold, but after the
    next tile is drawn.

    > the game starts
    > the party enters a room
    > the party enters a new room
    > the party leaves a room
    > the party flees
    > a turn ends
    > a fight starts
    > a fight ends
    > a round starts
    > a round ends
    > a quest is completed
    """

    says = "{name}"
    verb: ClassVar[None] = None
    type: Literal["moment"] = "moment"
    name: Literal[
        "the game starts",
        "the party enters a room",
        "the party enters a new room",
        "the party leaves a room",
        "the party flees",
        "a turn ends",
        "a fight starts",
        "a fight ends",
        "a round starts",
        "a round ends",
        "a quest is completed",
    ]

    @property
    def phase(self) -> Phase:
        match self.name:
            case "the game starts":
                return Phase.START
            case "the party enters a room" | "the party enters a new room":
                return Phase.ENTERING
            case "the party leaves a room":
                return Phase.LEAVING
            case "a turn ends":
                return Phase.TURN_END
            case "the party flees" | "a fight starts" | "a fight ends":
                return Phase.FIGHT
            case "a round starts" | "a round ends":
                return Phase.FIGHT
            case "a quest is completed":
                return Phase.ANY

    def footprint(self, this: Declared | None) -> Footprint:
        match self.phase:
            case Phase.START:
                return ONLY_ITS_PARTS
            case Phase.LEAVING | Phase.ENTERING | Phase.TURN_END:
                return reading(a.ROOM)
            case Phase.FIGHT:
                return reading(a.FIGHT)
            case Phase.ANY:
                return reading(Thing(Aspect.QUEST_END))


class Escalation(Played):
    """A track reaches its limit. Only `before` and `after`, around the track's own `escalation`.

    > doom escalates
    """

    says = "{track} escalates"
    phase: ClassVar = Phase.ANY
    verb: ClassVar[None] = None
    type: Literal["escalation"] = "escalation"
    track: Annotated[str, Ref(("track",), "track")]

    @property
    def name(self) -> str:
        return f"{self.track} escalates"

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(Thing(Aspect.TRACK, self.track))


TriggerEvent = Annotated[
    Strike | Harm | Deed | StatusChange | Handling | Moment | Escalation,
    Field(discriminator="type"),
]
Limit = Literal["round", "fight", "turn", "game", "target"]
"""`once per target` is once in a game for each figure or card that it is about."""
_MOMENT = Supplies(frozenset({"moment"}))


class Standing(Played):
    """Holds while the card is in play. On a weapon or its attachments, dice are that weapon's."""

    says = "[while {condition}: ]{steps:steps}"
    when: ClassVar = When.STANDING
    type: Literal["standing"] = "standing"
    condition: Annotated[Truth, Supplies(frozenset({"target", "attack"}))] | None = None
    steps: Annotated[
        tuple[Step, ...], Supplies(frozenset({"standing", "pool", "bonus", "target", "attack"}))
    ]

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        for step in self.steps:
            if isinstance(step, BossRollStep) and step.lasts:
                hint = "Leave out `for good`, or say when it starts, as in `after self falls: ...`."
                return Fault("With no event, this holds for as long as the card is in play.", hint)
            who = getattr(getattr(step, "quantity", step), "holder", getattr(step, "who", None))
            if getattr(who, "word", None) in ("target", "attacker"):
                hint = "Name `self` or a group, and ask about the target with `while`."
                return Fault("With no event, there is nobody for this to be about.", hint)
            is_read_often = isinstance(step, Change | Cannot | SetRule | Initiative | Widen)
            if is_read_often and rolls_dice((self.condition, step)):
                hint = "Roll in a trigger, and let that give a status or set a counter."
                return Fault("This holds all the time, so it can't hang on chance.", hint)
        return None

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Trigger(Played):
    says = (
        "[{is_alone:once at a time}, ][once per {limit}, ]"
        "{timing} {event}[, if {condition}]: {steps:steps}"
    )
    when: ClassVar = When.TRIGGER
    type: Literal["trigger"] = "trigger"
    limit: Limit | None = None
    timing: Literal["before", "instead of", "after"]
    event: Annotated[TriggerEvent, SETS_SCENE]
    condition: Truth | None = None
    steps: Annotated[tuple[Step, ...], _MOMENT]
    is_alone: bool = False
    """Nothing that it causes sets it off again."""

    def supplies(self) -> frozenset[str]:
        verb, known = self.event.verb, self.event.supplies()
        if "attack" in known and (verb != "attack" or self.timing == "after"):
            known |= {"rolled"}
        return known | frozenset(_OPEN_TO_CHANGE.get((self.timing, verb), ()))

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        verb = self.event.verb
        if self.limit == "target" and "target" not in self.event.supplies():
            return Fault("This event is about nobody in particular.", "Write `once per game`.")
        if self.timing != "after" and verb in ("roll", "hit", "miss", "resist"):
            hint = "To step in sooner, use `self attacks` or `self takes damage`."
            return Fault(f"An effect can only come after a figure's {verb}.", hint)
        if self.timing != "after" and isinstance(self.event, Handling):
            return Fault(f"An effect can only come after a figure {verb}s a card.", "Use after.")
        if self.timing == "instead of" and isinstance(self.event, Moment | Escalation):
            return Fault(f"Nothing can replace it when {self.event.name}.", "Use before or after.")
        if isinstance(self.event, Handling):
            return misuse_of_target(self.event.what, (self.condition, self.steps), supplied)
        return None

    def footprint(self, this: Declared | None) -> Footprint:
        if self.timing != "instead of":
            return ONLY_ITS_PARTS
        # What would have set it off is what doesn't happen.
        return writing(Way.PREVENT, *self.event.footprint(this).reads)


_OPEN_TO_CHANGE: dict[tuple[str, str | None], tuple[str, ...]] = {
    ("before", "attack"): ("pool", "bonus", "aimed"),
    ("instead of", "attack"): ("aimed",),
    ("after", "roll"): ("bonus",),
    ("before", "take"): ("pending", "aimed"),
    ("instead of", "take"): ("aimed",),
    ("before", "heal"): ("pending",),
}


class Action(Played):
    """Something that the holder may choose to do. It spends one of the card's `uses`, if any."""

    says = "[once per {limit}, ]{cost}[ on {target}][, if {condition}]: {steps:steps}"
    when: ClassVar = When.ACTION
    type: Literal["action"] = "action"
    limit: Limit | None = None
    cost: Literal["as an action", "as a free action", "between rooms"]
    target: Annotated[Who, Binds(frozenset({"target"}))] | None = None
    condition: Truth | None = None
    steps: Annotated[tuple[Step, ...], _MOMENT]

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        group = self.target if isinstance(self.target, Group) else None
        if self.limit == "target" and not (group and group.quantifier == "one"):
            hint = "Let the players pick: `once per hero, as an action on a hero: ...`."
            return Fault("This limit needs one target to count for.", hint)
        if group and rolls_dice(group.near):
            hint = "Roll in the steps: `if distance to the target <= d6: ...`."
            return Fault("Whom an action can reach can't hang on chance.", hint)
        return misuse_of_target(self.target, (self.condition, self.steps), supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHOICE) if self.cost == "between rooms" else reading(a.CHOICE, a.CONDUCT)


Effect = Annotated[Standing | Trigger | Action, Field(discriminator="type")]

EFFECT = Form("effect", "an effect", "after self hits: push the target by 1", sentence=True)
_STEPS = Form("steps", "something to do", "heal heroes by 2", sentence=True)

HeldEffects = Annotated[tuple[Effect, ...], EFFECT, Supplies(TABLE | {"this", "self"})]
"""The effects of an item."""
FigureEffects = Annotated[HeldEffects, Supplies(TABLE | {"this", "self", THIS_IS_FIGURE})]
StatusEffects = Annotated[HeldEffects, Supplies(TABLE | {"this", "self", THIS_IS_STATUS})]
TableEffects = Annotated[tuple[Effect, ...], EFFECT, Supplies(TABLE | {"this"})]
"""The effects of a card that belongs to no figure."""
QuestEffects = Annotated[TableEffects, Supplies(TABLE | {"this", THIS_IS_QUEST})]
Consequences = Annotated[tuple[Step, ...], _STEPS, Supplies(TABLE | {"this", "moment"})]
"""Steps whose moment the field itself gives."""
HeldConsequences = Annotated[Consequences, Supplies(TABLE | {"self", "moment"})]
"""The same, on a card that a figure holds."""
