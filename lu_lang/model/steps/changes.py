"""Steps that change statuses, numbers, rules and the course of the game."""

from typing import Annotated, ClassVar, Literal

from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared, Fault, Ref, Supplies
from lu_lang.model.footprints import (
    ONLY_ITS_PARTS,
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
    LabelName,
    Numeric,
    Quantity,
    StatOf,
    StatusName,
    Truth,
    Variable,
    Who,
)
from lu_lang.model.settings import SWITCHES, UNCHANGING
from lu_lang.model.sorts import (
    BEING_CHANGED,
    FIGURE,
    ON_MAP,
)
from lu_lang.model.steps.operation import Operation, figures_among, items_among

ADJUSTABLE_STATS = ("full health", "move", "range", "actions", "hands", "reload")
"""The stats that a standing effect may change, for as long as it is in play."""


class Duration(Played):
    type: Literal["duration"] = "duration"
    count: Amount | None = None
    period: Literal["round", "turn", "game"]

    def footprint(self, this: Declared | None) -> Footprint:
        return {"round": reading(a.FIGHT), "turn": reading(a.ROOM), "game": ONLY_ITS_PARTS}[
            self.period
        ]


class GiveStatus(Operation):
    """Figures and items can have statuses. With no duration, it lasts until the end of the fight
    or, outside one, of the turn.

    > give "Hobbled" to the target
    > give 2 "Sickened" to enemies for 2 rounds
    > give "Hunted" to self for good
    """

    says = "give [{count:amount} ]{status:quoted} to {who}[ {duration}]"
    roles: ClassVar = {"who": (ON_MAP, "have a status")}
    type: Literal["give_status"] = "give_status"
    count: Amount | None = None
    """How many times, for a status that stacks."""
    status: StatusName
    who: Who
    duration: Duration | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        given = bringing(Brought(("status",), self.status, Arrival.NO_COPY, self.count or 1))
        # It goes with what it is on.
        bearers = (*figures_among(self.who, this), *items_among(self.who, this))
        return together((given, reading(*bearers)))


class RemoveStatus(Operation):
    """Takes a status away, with all its stacks.

    > remove "Hobbled" from self
    """

    says = "remove {status:quoted} from {who}"
    roles: ClassVar = {"who": (ON_MAP, "have a status")}
    type: Literal["remove_status"] = "remove_status"
    status: StatusName
    who: Who

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER, Thing(Aspect.STATUS, self.status))


class ClearStatuses(Operation):
    """Takes away all statuses, or those with some tags.

    > remove all statuses from self
    > remove all mind statuses from allies
    """

    says = "remove all [{labels: } ]statuses from {who}"
    roles: ClassVar = {"who": (ON_MAP, "have a status")}
    type: Literal["clear_statuses"] = "clear_statuses"
    labels: tuple[LabelName, ...] = ()
    who: Who

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER, a.ANY_STATUS)


class Change(Operation):
    """Changes Darkness, the turn, a track, a counter or a stat. Health changed so is neither damage
    nor healing. A change of move, range, actions or hands lasts to the end of the figure's present
    or next activation. `damage` can be changed before it is taken, so after resistance, and
    `healing` before it is given. As a standing effect it changes `full health`, `move`, `range`,
    `actions`, `hands` or `reload`, and every `set` comes first. Inside the amount, that stat then
    has its value so far, and `the target` is the figure whose stat it is. A figure's range and
    reload are also its weapons'.

    > raise darkness by 1
    > set fury of self to 0
    > heroes lose 1 health
    > gain 1 action
    > lower move of enemies by 1
    > before self takes damage: prevent 2 damage
    > before self takes damage: prevent all damage
    > before self takes damage: halve the damage
    > before self heals: double the healing
    """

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

    def footprint(self, this: Declared | None) -> Footprint:
        changed = writing(Way(self.way), self.quantity.thing, amount=self.amount)
        if isinstance(self.quantity, StatOf) and self.quantity.stat == "uses":
            # An item goes with its last use.
            return together((changed, writing(Way.ALTER, *items_among(self.quantity.holder, this))))
        return changed


class SetRule(Operation):
    """Changes a setting from then on or, as a standing effect, while the card is in play. It stops
    at the least that the setting can be.

    > set rule last turn to 20
    """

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

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.SET, Thing(Aspect.SETTING, self.setting), amount=self.value)


class NudgeBossRoll(Operation):
    """Changes the first die of `appears`, so a boss with no dice ignores it. It holds for the next
    roll or, with `for good` or as a standing effect, for each.

    > lower the boss roll by 2
    > raise the boss roll by 1 for good
    """

    says = "{way} the boss roll by {amount}[ {lasts:for good}]"
    wants = ()
    type: Literal["nudge_boss_roll"] = "nudge_boss_roll"
    way: Literal["raise", "lower"]
    amount: Amount
    lasts: bool = False
    """It holds for every later roll."""

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way(self.way), a.BOSS_ROLL, amount=self.amount)


class RerollBoss(Operation):
    """A roll that would bring the boss is made again: the next or, with `for good` or as a standing
    effect, each.

    > reroll the boss roll
    """

    says = "reroll the boss roll[ {lasts:for good}]"
    wants = ()
    type: Literal["reroll_boss"] = "reroll_boss"
    lasts: bool = False

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.PREVENT, a.BOSS_ROLL)


class RollTwiceForBoss(Operation):
    """The first die of `appears` is rolled twice: on the next roll or, with `for good` or as a
    standing effect, on each.

    > roll twice for the boss and keep the lower
    """

    says = "roll twice for the boss and keep the {keep}[ {lasts:for good}]"
    wants = ()
    type: Literal["roll_twice_for_boss"] = "roll_twice_for_boss"
    keep: Literal["higher", "lower"]
    lasts: bool = False

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.ALTER, a.BOSS_ROLL)


BossRollStep = NudgeBossRoll | RerollBoss | RollTwiceForBoss


class EndGame(Operation):
    """The game ends at once.

    > win the game
    > lose the game
    """

    says = "{ending} the game"
    type: Literal["end_game"] = "end_game"
    ending: Literal["win", "lose"]

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.SET, Thing(Aspect.ENDING, self.ending))


class FaceChallenge(Operation):
    """Each figure in turn makes the challenge's check. With `until` it does so again and again, and
    the condition is tested after each roll. After `stalemate rounds` tries, the game is a
    stalemate.

    > heroes face "Leap the Gap"
    > a hero faces "Leap the Gap" until doom >= 3
    """

    says = "{who} {verb:verb} {challenge:quoted}[ until {until}]"
    verb: ClassVar[str] = "face"
    roles: ClassVar = {"who": (FIGURE, "face a challenge")}
    type: Literal["face_challenge"] = "face_challenge"
    who: Who
    challenge: Annotated[str, Ref(("challenge",), "challenge")]
    until: Truth | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        faced = bringing(Brought(("challenge",), self.challenge, Arrival.NO_COPY))
        return together((faced, reading(a.CHECK_DICE), writing(Way.ALTER, a.FIGHT)))


ChangeStep = (
    GiveStatus
    | RemoveStatus
    | Change
    | SetRule
    | ClearStatuses
    | BossRollStep
    | EndGame
    | FaceChallenge
)
