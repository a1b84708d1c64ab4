"""The parts of a turn, as the engine plays them with the small pack. Each is played only once."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from lu_lang.analysis.exploration.conditions import Readings
from lu_lang.analysis.exploration.cutting.focus import Detail
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.stepping.directors import (
    ForgetfulDeck,
    Likeness,
    post_lookout,
)
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.analysis.exploration.stepping.other_quests import finish_one, finishing_at_will
from lu_lang.analysis.exploration.stepping.parts import (
    NO_WAY_ON,
    Leaving,
    Over,
    Part,
    Result,
    Results,
    RollAhead,
    RoomState,
    Situation,
    Tested,
    needs_by_part,
)
from lu_lang.analysis.exploration.stepping.phase_director import NewsWatcher, PhaseDirector
from lu_lang.analysis.exploration.stepping.situations import TableKeys
from lu_lang.engine.rules import turns as engine
from lu_lang.engine.rules.abilities import hook_of, stop_abilities, use
from lu_lang.engine.rules.fights import fight_any
from lu_lang.engine.rules.finds import tile_beyond
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.standing import rules
from lu_lang.engine.setup import NOWHERE
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.dungeon import Dungeon, PlacedExit, PlacedRoom
from lu_lang.engine.state.table import GameOver, Table
from lu_lang.model.formulas import Expression, Formula
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.spelling import spell


class Phases:
    """Each part raises `OutOfEffort`."""

    def __init__(
        self,
        small: SmallPack,
        terms: Sequence[Formula],
        likeness: Likeness,
        keys: TableKeys | None = None,
    ) -> None:
        self.small, self.likeness = small, likeness
        self.effort = Effort(0)
        self._terms = [
            (spell(term), small.book.formulas.value(cast(Expression, term))) for term in terms
        ]
        self._keys = keys or TableKeys(small, likeness)
        self._director = PhaseDirector(small, likeness, self._keys)
        self._watcher = NewsWatcher(self._director)
        self._situations: dict[Hashable, Situation] = {}
        self._results: dict[Hashable, Results] = {}
        self._needs = needs_by_part(small, self._keys.remembers_darkness)
        self._needs_at_a_stop: dict[Situation, tuple[bool, bool]] = {}

    def start(self, party: tuple[str, ...], entrance: Room) -> Results:
        def play() -> Result:
            director = self._director
            table = self.small.setup(party).table(director.choose, director, self._watcher)
            director.table, table.settle_fight = table, director.fight
            for name in ("encounter", "treasure"):
                if not self.small.remembers(name):
                    table.decks[name] = ForgetfulDeck(table, name, director)
            self._set_out(table, entrance)
            engine.set_up(table)
            return self._result(table, self._needs[Part.START], self._ending(table, _first_fight))

        return self._director.every_way(play, self.effort)

    def _set_out(self, table: Table, entrance: Room) -> None:
        _into_passage(table, table.darkness)
        table.room = self._lay(table, entrance)

    def next_tile(self, situation: Situation) -> Results:
        """It ends with the tile's name, or with None if there is none."""
        return self._part(Part.TILE, situation, 0, 0, _turn_tile_over)

    def enter(
        self, situation: Situation, darkness: int, marker: int, room: Room, state: RoomState | None
    ) -> Results:
        """With no state, the room is new. The Darkness and the turn are those on arriving."""
        play = partial(self._enter, room=room, state=state)
        return self._part(Part.ENTERING, situation, darkness, marker, play, (id(room), state))

    def boss_roll(self, situation: Situation, darkness: int, marker: int) -> Results:
        return self._part(Part.ROLL, situation, darkness, marker, _roll_changes)

    def meet_boss(self, situation: Situation, darkness: int, marker: int, why: str) -> Results:
        return self._part(
            Part.BOSS,
            situation,
            darkness,
            marker,
            lambda t: carry_out(t, engine.meet_boss, why),
            why,
        )

    def find_cards(self, situation: Situation, darkness: int, marker: int) -> Results:
        return self._part(Part.CARDS, situation, darkness, marker, _search_room)

    def end_turn(self, situation: Situation, darkness: int, marker: int) -> Results:
        return self._part(Part.TURN_END, situation, darkness, marker, _end_turn)

    def stop(self, situation: Situation, darkness: int, marker: int) -> Results:
        """It ends with `Leaving`, with `NO_WAY_ON` or, once one card has been used, with None."""
        return self._part(Part.STOP, situation, darkness, marker, self._stop)

    def finish_another(self, situation: Situation, darkness: int, marker: int) -> Results:
        """A quest that isn't followed is completed in the room that the party has just entered."""
        return self._part(Part.ENTERING, situation, darkness, marker, finish_one, "another quest")

    def needs(self, part: Part, situation: Situation) -> tuple[bool, bool]:
        """Whether it can read or change Darkness, and the turn."""
        small = self.small
        if part is not Part.STOP or small.focus.detail is not Detail.SAMPLED or small.gear_matters:
            return self._needs[part]
        if situation not in self._needs_at_a_stop:
            usable = {piece.card.name for piece, _ in stop_abilities(situation.table)}
            needs = needs_by_part(small, self._keys.remembers_darkness, usable)
            self._needs_at_a_stop[situation] = needs[part]
        return self._needs_at_a_stop[situation]

    def moved_on(self, situation: Situation) -> Situation:
        """The party has left its room, and has used no card there."""
        left = self._part(Part.TILE, situation, 0, 0, self._leave, "leaving")
        assert isinstance(left, Result) and left.situation
        return left.situation

    def _part(
        self,
        part: Part,
        situation: Situation,
        darkness: int,
        marker: int,
        play: Callable[[Table], Hashable],
        detail: Hashable = None,
    ) -> Results:
        needs = needs_darkness, needs_marker = self.needs(part, situation)
        key = (part, situation, needs_darkness and darkness, needs_marker and marker, detail)
        found = self._results.get(key)
        if found is None:

            def afresh() -> Result:
                table = self._director.table = situation.table.copy(self._watcher)
                table.room.darkness, table.turn = darkness, marker
                return self._result(table, needs, self._ending(table, play))

            found = self._results[key] = self._director.every_way(afresh, self.effort)
        return found

    def _ending(self, table: Table, play: Callable[[Table], Hashable]) -> Hashable:
        with suppress(GameOver):
            if not table.outcome:
                return play(table)
        assert table.outcome
        return Over(table.outcome.reason, table.outcome.result == "won")

    def _result(self, table: Table, needs: tuple[bool, bool], end: Hashable) -> Result:
        situation = None
        if not table.outcome:
            key = self._keys.of(table)
            if (situation := self._situations.get(key)) is None:
                situation = self._situations[key] = Situation(table, self._readings(table))
        return Result(situation, *_place_of(table, needs), tuple(self._director.news), end)

    def _readings(self, table: Table) -> Readings:
        context = EffectContext(table, table.party, None, NO_EVENT)
        return tuple([(name, int(value(context))) for name, value in self._terms])

    def _enter(self, table: Table, room: Room, state: RoomState | None) -> None:
        # The engine moves the turn on itself.
        table.turn -= 1
        passage = table.room
        if state is None:
            self._enter_new_room(table, room, passage.exits[0])
            return
        placed = self._lay(table, room)
        placed.has_contents = False
        placed.counters, placed.gone = dict(state.counters), state.gone
        placed.spent = dict.fromkeys(state.spent_for_good, table.clock["game"])
        engine.enter_again(table, Action("back", None, placed))

    def _enter_new_room(self, table: Table, tile: Tile, way: PlacedExit) -> None:
        post_lookout(table, self._note_test)
        with finishing_at_will(table, self.small.bearing.quests_at_will):
            engine.enter_new_room(table, tile, way)
        del table.quests[0]

    def _lay(self, table: Table, room: Room) -> PlacedRoom:
        placed = table.dungeon.lay(table.book.script(room), table.room, table.room.exits[0])
        if room.name == self.small.dungeon.entrance.name:
            placed.parent = None
        return placed

    def _note_test(self, context: EffectContext) -> None:
        table = context.table
        tested = Tested(*_place_of(table, self._needs[Part.ENTERING]), self._readings(table))
        self._director.news.append(tested)

    def _leave(self, table: Table) -> Leaving:
        room, going_back = table.room, rules(table).going_back
        state = RoomState(
            frozenset(counter for counter in room.counters.items() if counter[1]),
            frozenset(spent for spent in room.spent if spent[1] == "game"),
            room.gone,
        )
        # What was spent for this turn comes back now, so that it tells no two situations apart.
        engine.start_turn(table)
        table.turn -= 1
        _into_passage(table, room.darkness)
        return Leaving(state, going_back)

    def _stop(self, table: Table) -> Hashable:
        director = self._director
        if not engine.ways_on(table):
            return NO_WAY_ON
        action = director.at_a_stop(table, may_rearrange=self.small.gear_matters)
        if action is engine.REARRANGE:
            director.rearrange(table)
            action = director.at_a_stop(table, may_rearrange=False)
        if action is None:
            return self._leave(table)
        assert action.card
        use(table, None, action.card, hook_of(action), action.target)
        carry_out(table, fight_any)
        return None


def _place_of(table: Table, needs: tuple[bool, bool]) -> tuple[int | None, int | None]:
    return table.darkness if needs[0] else None, table.turn if needs[1] else None


def _into_passage(table: Table, darkness: int) -> None:
    """The map stays outside, so the table holds no more than a passage and the room it leads to."""
    left, traits = table.room, table.setup.boss_traits
    table.dungeon = Dungeon(table.book.script(NOWHERE), table.settings, traits, table.maker)
    table.room = table.dungeon.rooms[0]
    table.room.darkness = darkness
    table.caches.cards_changed([left])


def _first_fight(table: Table) -> None:
    carry_out(table, fight_any)


def _turn_tile_over(table: Table) -> str | None:
    return tile_beyond(table, table.room.exits[0]).name if table.decks["room"].pile else None


def _roll_changes(table: Table) -> RollAhead:
    last_turn = rules(table).last_turn
    return RollAhead(engine.take_boss_roll_changes(table), last_turn)


def _search_room(table: Table) -> None:
    carry_out(table, engine.search_room)


def _end_turn(table: Table) -> None:
    for task in (fight_any, engine.end_turn, fight_any):
        carry_out(table, task)
