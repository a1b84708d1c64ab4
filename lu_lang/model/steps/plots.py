"""Steps that work on exits, send the party somewhere, bring the boss and move a quest on."""

from typing import Annotated, Literal

from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared, Fault, Ref
from lu_lang.model.exits import KeyName, door_footprint
from lu_lang.model.footprints import (
    Arrival,
    Brought,
    Footprint,
    Played,
    Way,
    Write,
    bringing,
    reading,
    together,
    writing,
)
from lu_lang.model.formulas import TILE_KINDS, Amount, One, TileName
from lu_lang.model.sorts import only_a_quest
from lu_lang.model.steps.operation import Operation

BossName = Annotated[str, Ref(("boss",), "boss")]
_SENDS = Footprint((a.ROOM,), (Write(a.EXITS, Way.ALTER), Write(a.ROOM, Way.ALTER)))


class Exits(Played):
    """Those of a named room, or else of the card's own room, or else of the party's.

    An `exit` works in one direction. A `door` is the exit back as well.
    """

    says = "the [{unused:unused} ]{noun}[ from {room:quoted}][ to {to:quoted}]"
    type: Literal["exits"] = "exits"
    unused: bool = False
    noun: Literal["exit", "exits", "door", "doors"]
    room: TileName | None = None
    to: TileName | None = None

    @property
    def both_ways(self) -> bool:
        return self.noun.startswith("door")

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.noun in ("exit", "door") and not self.to:
            hint = f'Write `the {self.noun} to "Room"`, or `the {self.noun}s` for them all.'
            return Fault(f"Say which {self.noun}.", hint)
        return None

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.EXITS, a.ROOM)


class WorkExits(Operation):
    """`open` undoes `close` and `closed`, and `unlock` does away with `if` and `spending` for good.
    The exits are those of a named room, even before it is laid, or else of the card's own room, or
    else of the party's. A `door` is the exit back as well.

    > close the unused exits
    > open the door to "Vault"
    > unlock the exit from "Hall" to "Vault"
    > open the exits of "Hall"
    """

    says = "{verb} {exits}"
    type: Literal["work_exits"] = "work_exits"
    verb: Literal["open", "close", "unlock"]
    exits: Exits

    def footprint(self, this: Declared | None) -> Footprint:
        return writing(Way.LOWER if self.verb == "close" else Way.RAISE, a.EXITS)


class WorkWayBack(Operation):
    """Bars or frees going back and fleeing, and any exit that leads the same way.

    > close the way back
    > open the way back
    """

    says = "{verb} the way back"
    type: Literal["work_way_back"] = "work_way_back"
    verb: Literal["open", "close", "unlock"]

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.verb == "unlock":
            return Fault("Going back is never locked.", "If it was closed, `open the way back`.")
        return None

    def footprint(self, this: Declared | None) -> Footprint:
        way = Way.LOWER if self.verb == "close" else Way.RAISE
        return together((reading(a.ROOM), writing(way, a.EXITS)))


class ChangeExits(Operation):
    """Changes their numbers. A room that is already beyond one keeps its Darkness.

    > raise the exits by 1
    """

    says = "{way} {exits} by {amount}"
    type: Literal["change_exits"] = "change_exits"
    way: Literal["raise", "lower"]
    exits: Exits
    amount: Amount

    def footprint(self, this: Declared | None) -> Footprint:
        changed = (Write(a.EXITS, Way.ALTER), Write(a.DARKNESS, Way(self.way), self.amount))
        return Footprint(writes=changed)


class AddExit(Operation):
    """Nothing happens if the room has six exits, or one to that room already.

    > add a +2 exit
    > add a -1 exit from "Hall" to "Vault" spending "Iron Key"
    """

    says = (
        "add a {number:signed} exit[ from {room:quoted}][ to {to:quoted}]"
        "[ spending {spending:quoted}]"
    )
    type: Literal["add_exit"] = "add_exit"
    number: int = 0
    room: TileName | None = None
    to: TileName | None = None
    spending: KeyName | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return together((reading(a.ROOM), door_footprint(self.to, self.spending)))


class SendTo(Operation):
    """That is the party's next move, and takes a turn like any other. No lock or one-way room stops
    it. A room that is still in the deck is taken out, with its copies.

    > send the party to "Vault"
    > send the party to the entrance
    """

    says = "send the party to {room:entrance}"
    type: Literal["send_to"] = "send_to"
    room: TileName | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        if self.room is None:
            return _SENDS
        laid = Footprint(brings=(Brought(TILE_KINDS, self.room, Arrival.LAID),))
        return together((_SENDS, laid, writing(Way.LOWER, Thing(Aspect.DECK, "room"))))


class SendBack(Operation):
    """The party's next move is so many rooms toward the entrance, whatever is in the way.

    > send the party back
    > send the party back 2 rooms
    """

    type: Literal["send_back"] = "send_back"
    rooms: Amount | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        return _SENDS


class SendOn(Operation):
    """The party's next move draws a tile, at this Darkness before the tile's `shift`.

    > send the party to a new room
    > send the party to a new room at darkness 2d6 + 4
    """

    says = "send the party to a new room[ at darkness {darkness}]"
    type: Literal["send_on"] = "send_on"
    darkness: Amount | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        if self.darkness is None:
            return _SENDS
        return together((_SENDS, writing(Way.SET, a.DARKNESS, amount=self.darkness)))


def _becoming_the_boss(name: str) -> Footprint:
    chosen = bringing(Brought(("boss",), name, Arrival.NO_COPY))
    return together((chosen, writing(Way.ALTER, a.BOSS_ROLL, a.ANY_BOSS)))


class CallBoss(Operation):
    """It comes in place of this turn's roll or, if that is past, before the party moves on.

    > bring on the boss
    > bring on "Ogre King"
    """

    says = "bring on {boss:boss}"
    type: Literal["call_boss"] = "call_boss"
    boss: BossName | None = None

    def footprint(self, this: Declared | None) -> Footprint:
        comes = together((writing(Way.SET, a.BOSS_ROLL), writing(Way.RAISE, a.ANY_BOSS)))
        return together((comes, _becoming_the_boss(self.boss))) if self.boss else comes


class ChooseBoss(Operation):
    """From now on it is the one that is rolled for. `boss primary` keeps to the mission's own.

    > make "Ogre King" the boss
    """

    says = "make {boss:quoted} the boss"
    type: Literal["choose_boss"] = "choose_boss"
    boss: BossName

    def footprint(self, this: Declared | None) -> Footprint:
        return _becoming_the_boss(self.boss)


class Recruit(Operation):
    """A creature joins the party's side, and goes on with the party until it falls.

    > recruit "Engineer"
    """

    says = "recruit {figure:quoted}"
    type: Literal["recruit"] = "recruit"
    figure: Annotated[str, Ref(("creature", "encounter"), "creature")]

    def footprint(self, this: Declared | None) -> Footprint:
        return bringing(Brought(("creature", "encounter"), self.figure, Arrival.ON_MAP))


class AdvanceQuest(Operation):
    """Counts once toward the quest's present stage, which most stages need only once.

    > advance "Lost Locket"
    """

    says = "advance {quest}"
    type: Literal["advance_quest"] = "advance_quest"
    quest: One

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return only_a_quest(self.quest, supplied, "advance")

    def footprint(self, this: Declared | None) -> Footprint:
        quests = [it for it in self.quest.means(this) if it.aspect is Aspect.QUEST]
        ends = (Thing(Aspect.QUEST_END, it.name) for it in quests)
        return together((writing(Way.ALTER, *quests), writing(Way.RAISE, *ends)))


PlotStep = (
    WorkExits
    | WorkWayBack
    | ChangeExits
    | AddExit
    | SendTo
    | SendBack
    | SendOn
    | CallBoss
    | ChooseBoss
    | Recruit
    | AdvanceQuest
)
