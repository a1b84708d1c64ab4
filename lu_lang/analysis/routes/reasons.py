"""Says why a goal is impossible, by finding the one rule without which it would be possible."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from lu_lang import limits
from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.effort import find_route
from lu_lang.analysis.routes.goals import Goal, Stage, union
from lu_lang.analysis.routes.graph import DarknessGraph
from lu_lang.analysis.routes.masks import highest, values_of
from lu_lang.analysis.routes.witness import Step, Witness
from lu_lang.english import capitalised, counted, listed, quoted, runs
from lu_lang.model.items import Quest
from lu_lang.model.rooms import Room

_EFFORT = 20_000
_PLENTY = 40
"""More turns, and more copies, than a route across the whole scale could want."""
_ENDED_FIRST = "The mission's `win` or `lose` ends the game first."

GoalIn = Callable[[Dungeon], Goal]


def why_impossible(dungeon: Dungeon, goal_in: GoalIn) -> str:
    for stage in goal_in(dungeon.with_settings(win=None, lose=None)).stages:
        if reason := _no_such_room(dungeon, stage):
            return reason
    for loosened, blame in _loosenings(dungeon):
        if witness := _route(loosened, goal_in(loosened)):
            return blame(witness)
    goal = goal_in(dungeon)
    untimed = _route(dungeon, replace(goal, card=None))
    if isinstance(goal.card, Quest) and goal.card.within and untimed:
        return f"The quest allows {counted(goal.card.within, 'turn')}, which is too few."
    free = DarknessGraph(_without_boss(_longer(dungeon)))
    for stage in goal_in(free.dungeon).stages:
        if not free.can_meet(stage):
            return _never_that_dark(free, stage)
    endless = _with_plenty(_without_boss(_longer(dungeon)))
    if witness := _route(endless, goal_in(endless)):
        reasons = [_too_few_tiles(dungeon, witness)] if _overused(dungeon, witness) else []
        if len(witness) >= dungeon.mission.last_turn:
            reasons.append(_too_late(dungeon, witness))
        elif _first_stop(dungeon, witness):
            reasons.append(_ENDED_FIRST if dungeon.endings else _boss_comes_first(dungeon, witness))
        if reasons:
            return " ".join(reasons)
    wanted = ", and then ".join(stage.describe() for stage in goal.stages)
    return f"No order of the tiles leads to {wanted}."


def _route(dungeon: Dungeon, goal: Goal) -> Witness | None:
    return find_route(dungeon, goal, _EFFORT, shortest=True).witness


def _loosenings(dungeon: Dungeon) -> Iterator[tuple[Dungeon, Callable[[Witness], str]]]:
    if not all(shape.lets_back for shape in dungeon.deck):
        open_rooms = [room.model_copy(update={"one_way": False}) for room in dungeon.rooms]
        loosened = replace(dungeon.with_settings(going_back=True), rooms=open_rooms)
        yield loosened, lambda witness: _no_way_back(dungeon, witness)
    if dungeon.appears:
        yield replace(dungeon, appears=None), lambda witness: _boss_comes_first(dungeon, witness)
    if dungeon.endings:
        yield dungeon.with_settings(win=None, lose=None), lambda _: _ENDED_FIRST
    yield _longer(dungeon), lambda witness: _too_late(dungeon, witness)
    yield _with_plenty(dungeon), lambda witness: _too_few_tiles(dungeon, witness)


def _without_boss(dungeon: Dungeon) -> Dungeon:
    return replace(dungeon.with_settings(win=None, lose=None), appears=None)


def _longer(dungeon: Dungeon) -> Dungeon:
    return dungeon.with_settings(last_turn=min(dungeon.mission.last_turn + _PLENTY, limits.TURNS))


def _with_plenty(dungeon: Dungeon) -> Dungeon:
    return replace(
        dungeon, rooms=[room.model_copy(update={"copies": _PLENTY}) for room in dungeon.rooms]
    )


def _no_such_room(dungeon: Dungeon, stage: Stage) -> str | None:
    if not dungeon.rooms:
        return "The mission's deck has no rooms."
    if not dungeon.hall.exits:
        return f"The entrance {quoted(dungeon.entrance.name)} has no exits."
    everything = dungeon.scale.everything
    turns = range(1, limits.TURNS if stage.uses_turn else 2)
    present = {shape.traits for shape in dungeon.deck}
    if any(stage.could_be_met_at(traits, turn, everything) for traits in present for turn in turns):
        return None
    if missing := sorted(stage.traits.difference(*present) - {""}):
        return f"No room in this mission's deck is {listed(missing, 'or')}."
    if "" in stage.traits:
        return (
            "The mission's boss lacks the trait that `boss primary` or `boss secondary` asks for."
        )
    scale = dungeon.scale.range
    return (
        f"There can't be {stage.describe()}: it is false for every tile on every turn, at any "
        f"Darkness from {scale.low} to {scale.high}."
    )


def _never_that_dark(graph: DarknessGraph, stage: Stage) -> str:
    dungeon = graph.dungeon
    turns = range(1, dungeon.mission.last_turn + 1)
    suitable = [
        (traits, turn)
        for traits in dungeon.trait_sets
        for turn in turns
        if stage.could_be_met_at(traits, turn, dungeon.scale.everything)
    ]
    reached = union(graph.entered(traits, turn) for traits, turn in suitable)
    when = {turn for _, turn in suitable}
    if not reached:
        return f"It needs {stage.describe()}, but no new room like that can be entered in time."
    then = "" if len(when) == len(turns) else f"on turn{'s' * (len(when) > 1)} {runs(when)} "
    if when and max(when) == turns[-1] and then:
        then = f"from turn {min(when)} on "
    return (
        f"It needs {stage.describe()}, but {then}exits and shifts only ever bring such a room to "
        f"Darkness {runs(values_of(reached))}."
    )


def _no_way_back(dungeon: Dungeon, witness: Witness) -> str:
    rooms = dungeon.pack.named(Room)
    left = (step.room for step, after in pairwise(witness) if after.exit == "back")
    if not dungeon.mission.going_back:
        return "The party would have to go back, and this mission doesn't allow that."
    blocked = sorted({quoted(name) for name in left if rooms[name].one_way})
    return f"The party would have to go back out of {listed(blocked)}, which is one way."


def _first_stop(dungeon: Dungeon, witness: Witness) -> tuple[int, Step] | None:
    """The first turn of a route after which the game can't go on."""
    tiles = {room.name: dungeon.shape(room) for room in dungeon.rooms}
    for turn, step in enumerate(witness, 1):
        traits = tiles.get(step.room, dungeon.hall).traits
        if not dungeon.goes_on(traits, turn) >> step.darkness & 1:
            return turn, step
    return None


def _boss_comes_first(dungeon: Dungeon, witness: Witness) -> str:
    turn, step = _first_stop(dungeon, witness) or (len(witness), witness[-1])
    boss = f"the boss {quoted(dungeon.mission.boss or '')}"
    safe = [
        union(dungeon.goes_on(traits, when) for traits in dungeon.trait_sets)
        for when in range(1, dungeon.mission.last_turn + 1)
    ]
    if not safe[turn - 1]:
        first = safe.index(0) + 1
        needed = counted(len(witness), "turn")
        return f"It takes at least {needed}, but {boss} is certain on turn {first}."
    if step.darkness > highest(union(safe)):
        certain = highest(union(safe)) + 1
        return f"{capitalised(boss)} is certain from Darkness {certain}, so it comes first."
    return (
        f"{capitalised(boss)} always comes first. On the quickest route it is certain on turn "
        f"{turn}, in {quoted(step.room)} at Darkness {step.darkness}."
    )


def _too_late(dungeon: Dungeon, witness: Witness) -> str:
    needed, last = len(witness), dungeon.mission.last_turn
    drawn = f"It takes at least {counted(needed, 'turn')}"
    ending = "the boss comes" if dungeon.mission.boss else "the game ends"
    return f"{drawn}, but {ending} by turn {last}, the mission's last."


def _overused(dungeon: Dungeon, witness: Witness) -> list[tuple[Room, int]]:
    names = [step.room for step in witness if step.is_new]
    return [(room, n) for room in dungeon.rooms if (n := names.count(room.name)) > room.copies]


def _too_few_tiles(dungeon: Dungeon, witness: Witness) -> str:
    overused = _overused(dungeon, witness)
    for room, _ in overused:
        traits = dungeon.shape(room).traits
        alike = [other for other in dungeon.rooms if dungeon.shape(other).traits == traits]
        if traits and alike == [room] and room.copies == 1 and room.name == witness[-1].room:
            kind = " and ".join(sorted(traits))
            return f"The only {kind} room, {quoted(room.name)}, is used up on the way."
    needs = listed(f"{n} of {quoted(room.name)} (it has {room.copies})" for room, n in overused)
    return f"The deck runs out of the tiles that lead there. One route would need {needs}."
