"""What rooms do to the doors and the tracks, as the engine plays it with the whole map laid."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.exploration.cutting.bearing import Kept
from lu_lang.analysis.exploration.cutting.focus import ROOM_DECK
from lu_lang.analysis.exploration.stepping import parts as p
from lu_lang.analysis.exploration.stepping.forks import Cues, Decider, Effort, Fork
from lu_lang.analysis.maps.map_pack import MapPack
from lu_lang.analysis.maps.map_turns import MapPhases
from lu_lang.engine.rules import turns as engine
from lu_lang.engine.rules.abilities import hook_of, use
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.triggers import follow
from lu_lang.engine.state.dungeon import PlacedExit, PlacedRoom
from lu_lang.engine.state.table import Table
from lu_lang.model import effects as e
from lu_lang.model import exits
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect
from lu_lang.model.base import construct
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import When, footprint_of
from lu_lang.model.formulas import Formula
from lu_lang.model.rooms import Room
from lu_lang.rules.doors import tile_named

_OF_THE_MAP = {Aspect.EXIT, Aspect.ROOM, Aspect.TRACK, Aspect.TABLE_CARD}
_READ = {*_OF_THE_MAP, Aspect.CHOICE, Aspect.CHANCE}
_WRITTEN = {*_OF_THE_MAP, Aspect.BOSS, Aspect.BOSS_ROLL, Aspect.ENDING, Aspect.DARKNESS}
_NEED_THE_ROUTE = (s.SendBack, s.SendOn, s.WorkWayBack, s.ChooseBoss)


class Uncharted(Exception):
    """There is more to the mission than keys and levers."""


def is_lever(kept: Kept) -> bool:
    """A room's hazard or action that is the same however the party came, and whatever it holds."""
    effect, footprint = kept.effect, footprint_of(kept.phrases, kept.effect.card)
    is_action = isinstance(effect.phrase, e.Action) and effect.phrase.cost == "between rooms"
    return (
        isinstance(effect.card, Room)
        and (effect.when is When.HAZARD or (is_action and effect.attribute == "effect"))
        and all(thing.aspect in _READ for thing in footprint.reads)
        and all(it.thing.aspect in _WRITTEN or it.thing == ROOM_DECK for it in footprint.writes)
        and not any(
            isinstance(part, _NEED_THE_ROUTE) or (isinstance(part, s.Exits) and part.unused)
            for part in phrases(kept.phrases)
        )
    )


class Pull(NamedTuple):
    cues: Cues
    outcome: p.Situation | bool
    """Whether the game is won, if it ends."""


class Levers(MapPhases):
    """Its tables have the party at the entrance, so that they differ only in what was pulled."""

    def __init__(self, small: MapPack, names: list[str], formulas: list[Formula]) -> None:
        super().__init__(small, formulas, Effort(limits.SEARCH_MOVES))
        self._names = names
        self.need_luck = False
        if len(small.parties.names) > 1:
            raise Uncharted
        self.party = small.parties.names[0]
        first = self._sure(self.start(self.party, construct(Room, {"name": ""})))
        if isinstance(first, bool):
            raise Uncharted
        self.first = first

    def _set_out(self, table: Table, entrance: Room) -> None:
        for name in self._names[1:]:
            way = PlacedExit(construct(exits.Exit, {"number": 0, "to": name}), 0, 0)
            table.dungeon.lay(table.book.script(tile_named(table.book.pack, name)), table.room, way)

    def spring(self, situation: p.Situation, room: int) -> p.Situation | bool:
        """A room's hazard."""
        play = partial(_in_room, at=room, task=_spring)
        return self._sure(self._part(p.Part.ENTERING, situation, 0, 0, play, room))

    def pulls(self, situation: p.Situation, room: int) -> list[Pull]:
        """All that can come of using one of a room's actions."""
        play = partial(_in_room, at=room, task=self._pull)
        found = self._ends(self._part(p.Part.STOP, situation, 0, 0, play, room), ())
        return [
            it._replace(outcome=True) if _calls_the_boss(it) else it
            for it in found
            if it.outcome is not situation
        ]

    def moved_on(self, situation: p.Situation) -> p.Situation:
        after = self._sure(self._part(p.Part.TILE, situation, 0, 0, _move_on))
        assert isinstance(after, p.Situation)
        return after

    def _pull(self, table: Table) -> None:
        if action := self._director.at_a_stop(table, may_rearrange=False):
            assert action.card
            use(table, None, action.card, hook_of(action), action.target)

    def _ends(self, results: p.Results, cues: Cues) -> list[Pull]:
        if not isinstance(results, Fork):
            return [Pull(cues, self._sure(results))]
        self.need_luck |= results.decider is not Decider.PARTY
        return [it for _, more, tree in results.branches for it in self._ends(tree, cues + more)]

    def _sure(self, results: p.Results) -> p.Situation | bool:
        if not isinstance(results, p.Result):
            raise Uncharted
        if results.situation is None:
            assert isinstance(results.end, p.Over)
            return results.end.is_won
        return results.situation


def _calls_the_boss(pull: Pull) -> bool:
    return isinstance(pull.outcome, p.Situation) and pull.outcome.table.boss_is_called


def _in_room(table: Table, at: int, task: Callable[[Table], None]) -> None:
    _put_party(table, table.dungeon.rooms[at])
    task(table)
    _put_party(table, table.dungeon.rooms[0])


def _put_party(table: Table, room: PlacedRoom) -> None:
    left, table.room = table.room, room
    table.caches.cards_changed([left, room])


def _spring(table: Table) -> None:
    carry_out(table, follow, table.room, "hazard")


def _move_on(table: Table) -> None:
    table.passage = None
    engine.start_turn(table)
