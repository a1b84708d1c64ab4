"""Whether a mission can be won, whether it can be spoilt, and what of its map is out of reach."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.exploration.explorer import Answer, Explorer
from lu_lang.analysis.exploration.games import Games
from lu_lang.analysis.exploration.goals import Winning
from lu_lang.analysis.exploration.losing import can_be_lost, without_deadline
from lu_lang.analysis.exploration.masks import mask_of
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.maps import obstacles
from lu_lang.analysis.maps.access import Access, access_of
from lu_lang.analysis.maps.chart import Chart
from lu_lang.analysis.maps.levers import Uncharted
from lu_lang.analysis.maps.played_traps import trap_in_play
from lu_lang.analysis.maps.proving import chart_of
from lu_lang.analysis.maps.regions import Tour, regions_of
from lu_lang.analysis.maps.traps import TrapVerdict, trap_on_chart
from lu_lang.model import formulas as f
from lu_lang.model.aspects import EXITS, ROOM
from lu_lang.model.base import construct


class OutOfReach(NamedTuple):
    """Each with the reason."""

    rooms: dict[str, str]
    doors: dict[tuple[str, int], tuple[str, str]]
    """Exits of rooms in which the party can stand, by room and position, with words for them."""
    undecided: dict[str, str]
    """Rooms of the map that no game was found to enter."""


class MapVerdicts:
    """For one mission. Each is worked out when it is first asked for."""

    def __init__(self, explorer: Explorer, games: Games) -> None:
        self._explorer = explorer
        self.dungeon, self.mission = games.dungeon, games.dungeon.mission

    @property
    def access(self) -> Access:
        return access_of(self.dungeon)

    @property
    def last_turn(self) -> int:
        """With any deadline that comes before the mission's own."""
        return without_deadline(self.dungeon)[1]

    @cached_property
    def _chart(self) -> Chart | None:
        return chart_of(self.dungeon, None)

    @cached_property
    def win(self) -> Answer:
        return self._explorer.answer(self.mission, Winning())

    @cached_property
    def trap(self) -> TrapVerdict:
        dungeon, _ = without_deadline(self.dungeon)
        if not can_be_lost(dungeon):
            return TrapVerdict()
        if self._chart and not self.mission.boss:
            with suppress(Uncharted):
                return trap_on_chart(self._chart)
        return (
            TrapVerdict()
            if self.win.verdict == "impossible"
            else trap_in_play(dungeon, self._explorer.effort // 2)
        )

    @cached_property
    def out_of_reach(self) -> OutOfReach:
        is_ranged = any(room.darkness for room in self.dungeon.every_room)
        if not (is_ranged or self.dungeon.in_play.writing(EXITS, ROOM)):
            return OutOfReach({}, {}, {})
        access, whole = self.access, self.access.unlocked
        rooms = (it.name for it in self.dungeon.every_room)
        lost = {it: obstacles.why_not_entered(access, it) for it in rooms if it not in access.rooms}
        named = {door.way.to for door in whole.doors} - {self.dungeon.entrance.name}
        hoped = [it for it in access.rooms if it in named]
        locked = {
            (door.room, door.at): (door, at in access.opened)
            for at, door in enumerate(access.doors)
            if door.room is not None and door.at is not None and not access.ends_in(door.room)
            if door.way.condition or door.way.spending or door.way.closed
        }
        shut = {
            place: obstacles.why_shut(access, door, [])
            for place, (door, may_open) in locked.items()
            if not may_open
        }
        undecided: dict[str, str] = {}
        if (chart := self._chart) and (tour := _tour(chart, hoped, locked.keys() - shut)):
            missed = (it for it in hoped if not tour.entered >> chart.index[it] & 1)
            lost |= dict.fromkeys(missed, _KEYS_RUN_OUT)
            shut |= {(chart.names[room], at): _NEVER_READY for room, at in sorted(tour.never_open)}
        else:
            for room, answer in self._not_entered(hoped).items():
                (lost if answer.verdict == "impossible" else undecided)[room] = answer.reason
        doors = {
            place: (obstacles.door_words(locked[place][0]), why)
            for place, why in shut.items()
            if place[0] not in lost
        }
        return OutOfReach(lost, doors, undecided)

    def _not_entered(self, rooms: list[str]) -> dict[str, Answer]:
        """The way to a far room shows many nearer ones."""
        entered, answers = set[str](), {}
        for room in reversed(rooms):
            if room not in entered:
                wanted = construct(f.RoomIs, {"room": room})
                answers[room] = answer = self._explorer.reach(self.mission, wanted)
                entered.update(step.room for step in answer.witness)
        return {room: answers[room] for room in rooms if room not in entered}


def _tour(chart: Chart, rooms: list[str], exits: set[tuple[str, int]]) -> Tour | None:
    with suppress(Uncharted, OutOfEffort):
        return regions_of(chart, Effort(limits.MAP_STEPS)).tour(
            mask_of(chart.index[room] for room in rooms),
            {(chart.index[room], at) for room, at in exits},
        )
    return None


_KEYS_RUN_OUT = "The keys run out, or a door leads only one way, before the party gets there."
_NEVER_READY = "What it needs is used up, or out of reach, whenever the party stands before it."
