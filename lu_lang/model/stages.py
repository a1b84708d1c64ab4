"""The stages of a quest, and the quests that follow it. `rules.stages` says what they mean."""

from typing import Annotated, ClassVar, Literal

from annotated_types import Interval
from pydantic import Field

from lu_lang import limits
from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import SETS_SCENE, Declared, Fault, Form, Ref, Supplies
from lu_lang.model.context import PROGRESS, TABLE
from lu_lang.model.effects import TriggerEvent
from lu_lang.model.exits import KeyName
from lu_lang.model.footprints import (
    ONLY_ITS_PARTS,
    Arrival,
    Brought,
    Footprint,
    Played,
    bringing,
    reading,
    together,
)
from lu_lang.model.formulas import One, TileName, Truth, Who, is_whole_group
from lu_lang.model.sorts import FIGURE, THIS_IS_QUEST, misuse

QuestName = Annotated[str, Ref(("quest",), "quest")]
Times = Annotated[int, Interval(ge=1, le=limits.TURNS)]


class _Stage(Played):
    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse(self, supplied)


class FindStage(_Stage):
    """The party enters a new room that meets the condition.

    > find a room where darkness >= 12
    """

    says = "find a room where {condition}"
    type: Literal["find_stage"] = "find_stage"
    condition: Annotated[Truth, Supplies(PROGRESS | {"stage"})]

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.ROOM)


class DefeatStage(_Stage):
    """So many have fallen during this stage.

    > defeat 3 undead creatures
    > defeat "Goblin"
    """

    says = "defeat [{times} ]{who}"
    roles: ClassVar = {"who": (FIGURE, "be defeated")}
    type: Literal["defeat_stage"] = "defeat_stage"
    times: Times | None = None
    who: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if not self.times and is_whole_group(self.who):
            return Fault("Say how many.", "Write `defeat 3 creatures`, or `defeat a creature`.")
        return super().fault(supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.HEALTH)


class ReachStage(_Stage):
    """The party enters that room, new or not.

    > reach "Vault"
    > return to the entrance
    """

    says = "{verb} {room:entrance}"
    type: Literal["reach_stage"] = "reach_stage"
    verb: Literal["reach", "return to"]
    room: TileName | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.ROOM)


class CarryStage(_Stage):
    """The party enters that room with the item.

    > carry "Iron Key" to "Vault"
    > carry "Iron Key" back to the entrance
    """

    says = "carry {item:quoted} to {room:entrance}"
    type: Literal["carry_stage"] = "carry_stage"
    item: KeyName
    room: TileName | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.ROOM, Thing(Aspect.ITEM, self.item))


class GuardStage(_Stage):
    """The party has moved so often. The quest fails if the figure falls first.

    > keep "Engineer" alive for 3 turns
    """

    roles: ClassVar = {"who": (FIGURE, "be kept alive")}
    type: Literal["guard_stage"] = "guard_stage"
    who: One
    times: Times

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.ROOM, a.HEALTH)


class EscortStage(_Stage):
    """The party enters that room. The quest fails if the figure falls first.

    > keep "Engineer" alive as far as "Vault"
    """

    says = "keep {who} alive as far as {room:entrance}"
    roles: ClassVar = GuardStage.roles
    type: Literal["escort_stage"] = "escort_stage"
    who: One
    room: TileName | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.ROOM, a.HEALTH)


class WaitStage(_Stage):
    """Any event has happened, so many times.

    > wait until a fight ends 2 times, if darkness >= 10
    """

    says = "wait until {event}[ {times} times][, if {condition}]"
    type: Literal["wait_stage"] = "wait_stage"
    event: Annotated[TriggerEvent, SETS_SCENE]
    times: Times | None = None
    condition: Truth | None = None

    def supplies(self) -> frozenset[str]:
        return self.event.supplies()

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


Stage = Annotated[
    FindStage | DefeatStage | ReachStage | CarryStage | GuardStage | EscortStage | WaitStage,
    Field(discriminator="type"),
]
Stages = Annotated[
    tuple[Stage, ...],
    Form("stage", "a stage of a quest", "defeat 3 creatures", sentence=True),
    Supplies(TABLE | {"this", THIS_IS_QUEST}),
]


class FollowUp(Played):
    """Of several, the players choose one."""

    says = "{quests:quoted or}"
    type: Literal["follow_up"] = "follow_up"
    quests: tuple[QuestName, ...]

    def footprint(self, this: Declared | None) -> Footprint:
        taken = (bringing(Brought(("quest",), name, Arrival.HELD)) for name in self.quests)
        return together((*taken, reading(*[a.CHOICE] * (len(self.quests) > 1))))


class Objective(Played):
    says = "{quest:quoted}"
    type: Literal["objective"] = "objective"
    quest: QuestName

    def footprint(self, this: Declared | None) -> Footprint:
        return bringing(Brought(("quest",), self.quest, Arrival.HELD))
