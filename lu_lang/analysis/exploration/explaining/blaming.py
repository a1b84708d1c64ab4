"""Says which rule of a mission stops a route that a loosened pack allows."""

from itertools import pairwise

from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.masks import highest, union
from lu_lang.analysis.exploration.witnesses.routes import Step, Witness
from lu_lang.english import capitalised, counted, listed, quoted
from lu_lang.model.rooms import Room, Tile


class Blame:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon, self._mission = dungeon, dungeon.mission

    def no_way_back(self, witness: Witness) -> str:
        if not self._mission.going_back:
            return "The party would have to go back, and this mission doesn't allow that."
        rooms = self._dungeon.pack.named(Room)
        left = (step.room for step, after in pairwise(witness) if after.exit == "back")
        blocked = sorted({quoted(name) for name in left if rooms[name].one_way})
        return f"The party would have to go back out of {listed(blocked)}, which is one way."

    def _safe_at(self, traits: Traits, turn: int) -> int:
        roll = self._dungeon.roll
        return self._dungeon.scale.where(
            lambda it: not roll or roll.terms or roll.at(it, turn, traits) < 1
        )

    def first_stop(self, witness: Witness) -> tuple[int, Step] | None:
        """The first turn of a route on which the boss's formula is sure to be true."""
        dungeon = self._dungeon
        for moves, step in enumerate(witness, 1):
            turn = moves if step.marker is None else step.marker
            traits = dungeon.traits_of(dungeon.pack.named(Tile)[step.room])
            if not self._safe_at(traits, turn) >> step.darkness & 1:
                return turn, step
        return None

    def boss_comes_first(self, witness: Witness) -> str:
        boss = f"the boss {quoted(self._mission.boss or '')}"
        turns = range(1, self._mission.last_turn + 1)
        if (stop := self.first_stop(witness)) is None or stop[0] not in turns:
            return f"{capitalised(boss)} always comes first."
        turn, step = stop
        kinds = self._dungeon.trait_sets
        safe = [union(self._safe_at(traits, when) for traits in kinds) for when in turns]
        if not safe[turn - 1]:
            needed = counted(len(witness), "turn")
            return f"It takes at least {needed}, but {boss} is certain on turn {safe.index(0) + 1}."
        if step.darkness > highest(union(safe)):
            certain = highest(union(safe)) + 1
            return f"{capitalised(boss)} is certain from Darkness {certain}, so it comes first."
        return (
            f"{capitalised(boss)} always comes first. On the quickest route it is certain on turn "
            f"{turn}, in {quoted(step.room)} at Darkness {step.darkness}."
        )

    def too_late(self, witness: Witness) -> str:
        ending = "the boss comes" if self._mission.boss else "the game ends"
        needed = counted(witness[-1].marker or len(witness), "turn") if witness else "longer"
        last = self._mission.last_turn
        return f"It takes at least {needed}, but {ending} by turn {last}, the mission's last."

    def overused(self, witness: Witness) -> list[tuple[Room, int]]:
        names = [step.room for step in witness if step.is_new]
        return [(it, n) for it in self._dungeon.rooms if (n := names.count(it.name)) > it.copies]

    def too_few_tiles(self, witness: Witness) -> str:
        dungeon, overused = self._dungeon, self.overused(witness)
        for room, _ in overused:
            traits = dungeon.traits_of(room)
            if traits and dungeon.tiles_by_traits[traits] == 1 and room.name == witness[-1].room:
                kind = " and ".join(sorted(traits))
                return f"The only {kind} room, {quoted(room.name)}, is used up on the way."
        needs = listed(f"{n} of {quoted(room.name)} (it has {room.copies})" for room, n in overused)
        return f"The deck runs out of the tiles that lead there. One route would need {needs}."
