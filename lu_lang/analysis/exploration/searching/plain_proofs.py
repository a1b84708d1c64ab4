"""Proofs that need no search: no tile fits a goal, or a quest's or boss's clock is too tight."""

from lu_lang import limits
from lu_lang.analysis.dice.bounds import bounds_of
from lu_lang.analysis.exploration.conditions import Condition
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.goals import EludingBoss, Goal, MeetingBoss
from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.footprints import Way, When
from lu_lang.model.formulas import Number
from lu_lang.model.items import Item, Quest
from lu_lang.model.vocabulary import Die
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.exploration import can_go_back_from
from lu_lang.rules.formulas import NeedsGame

_NO_SAY_IN_THE_CLOCK = (Aspect.EXIT, Aspect.DARKNESS, Aspect.ITEM, Aspect.QUEST, Aspect.QUEST_END)


def is_plainly_impossible(small: SmallPack, goal: Goal) -> bool:
    if isinstance(goal, MeetingBoss):
        return _cannot_come(small, goal)
    if isinstance(goal, EludingBoss):
        return _must_come(small, goal)
    if unmeetable_room(small, goal) is not None:
        return True
    return goal.quest is not None and _runs_out_of_time(small, goal.quest)


def unmeetable_room(small: SmallPack, goal: Goal) -> Condition | None:
    """One of the goal's rooms, if no effect can do without it and no tile is like it."""
    dungeon = small.dungeon
    if goal.quest:
        end = Thing(Aspect.QUEST_END, goal.quest.name)
        enders = (it for it in small.bearing.writes(end) if it.when is not When.FIND)
        if any(write.way is Way.RAISE for it in enders for write in it.footprint.writes_to(end)):
            return None
    present = {dungeon.traits_of(room) for room in dungeon.every_room}
    for room in map(dungeon.condition, goal.rooms):
        if room.terms or (room.uses_turn and small.bearing.writes(a.TURN)):
            continue
        turns = range(1, limits.TURNS + 1 if room.uses_turn else 2)
        if not any(room.might_hold_at(traits, turn) for turn in turns for traits in present):
            return room
    return None


def _runs_out_of_time(small: SmallPack, quest: Quest) -> bool:
    """Whether one of its rooms is too far from its draw, even with every turn that cards regain."""
    dungeon, bearing = small.dungeon, small.bearing
    if quest.within is None or quest.darkness is None or bearing.tells(quest):
        return False
    if small.needs_the_map or bearing.writes(a.DARKNESS) or bearing.writes(Thing(Aspect.RANGES)):
        return False
    regained = _turns_regained(small)
    # A card that is used up could come back with the discards.
    if regained is None or (regained and small.moving_treasure):
        return False
    drawn = mask_of(it for it in dungeon.scale.range.numbers() if it in quest.darkness.numbers())
    doors = _doors_within(dungeon, drawn, quest.within + regained)
    kinds = {(dungeon.traits_of(room), room.shift) for room in dungeon.every_room}
    return any(
        not any(
            room.might_hold_at(traits, 1) & dungeon.scale.after(doors, (shift,))
            for traits, shift in kinds
        )
        for room in map(dungeon.condition, quest.find)
        if not (room.terms or room.uses_turn)
    )


def _doors_within(dungeon: Dungeon, start: int, moves: int) -> int:
    """The Darkness after any exit taken in so many moves, from any room at one of a mask.

    The deck is endless, and any tile that fits may be the one to go back to.
    """
    scale, doors = dungeon.scale, 0
    tiles = {(room.exit_numbers, room.shift) for room in dungeon.every_room}
    places = dict.fromkeys({*tiles, (dungeon.entrance.exit_numbers, 0)}, start)
    for _ in range(moves):
        doors = union(scale.after(mask, exits) for (exits, _), mask in places.items())
        behind = union(scale.before(mask, (shift,)) for (_, shift), mask in places.items())
        wider = {
            (exits, shift): mask | scale.after(doors, (shift,)) | scale.before(behind, exits)
            for (exits, shift), mask in places.items()
        }
        if wider == places:
            break
        places = wider
    return doors


def _cannot_come(small: SmallPack, goal: MeetingBoss) -> bool:
    dungeon, mission = small.dungeon, small.dungeon.mission
    regained = _turns_regained(small)
    if goal.before is None or regained is None or goal.before > mission.last_turn:
        return False
    anywhere = sum(room.copies for room in dungeon.rooms if not room.darkness)
    return (
        not _can_strand(small)
        and anywhere >= goal.before - 1 + regained
        and not any(_roll_bounds(small, goal.darkness, turn)[1] for turn in range(goal.before))
    )


def _can_strand(small: SmallPack) -> bool:
    dungeon = small.dungeon
    if small.needs_the_map:
        from lu_lang.analysis.maps.stranding import can_strand

        return can_strand(dungeon)
    tiles = (dungeon.entrance, *dungeon.rooms)
    return not all(tile.exits or can_go_back_from(tile, dungeon.mission) for tile in tiles)


def _must_come(small: SmallPack, goal: EludingBoss) -> bool:
    dungeon = small.dungeon
    if _turns_regained(small) is None or dungeon.endings or dungeon.mission.objective:
        return False
    if dungeon.mission.last_turn <= goal.turn:
        return True
    turns = range(goal.turn, dungeon.mission.last_turn if goal.darkness else goal.turn + 1)
    depths = goal.darkness or dungeon.scale.range.numbers()
    return all(_roll_bounds(small, depths, turn)[0] for turn in turns)


def _roll_bounds(small: SmallPack, darkness: range, turn: int) -> tuple[int, int]:
    """Whether the boss's formula is sure to be true, and whether it may be."""
    dungeon, scale = small.dungeon, small.dungeon.scale.range
    if dungeon.appears is None:
        return 0, 0
    depths = max(darkness[0], scale.low), min(darkness[-1], scale.high)
    variables = {"darkness": depths, "turn": (turn, turn)}
    try:
        return bounds_of(dungeon.appears, variables, dungeon.pack.named(Die))
    except NeedsGame:
        return 0, 1


def _turns_regained(small: SmallPack) -> int | None:
    """How far cards can put the turn back in all. None if they can do anything else that bears."""
    total = 0
    for effect, _ in small.bearing.kept:
        if effect.when is When.CONSULTED or _only_draws(effect):
            continue
        if all(write.thing.aspect in _NO_SAY_IN_THE_CLOCK for write in effect.footprint.writes):
            continue
        if (turns := _regained_by(effect, small)) is None:
            return None
        total += turns
    return None if small.tiles_are_moved else total


def _only_draws(effect: CardEffect) -> bool:
    return isinstance(effect.phrase, s.Draw) and effect.phrase.deck == "treasure"


def _regained_by(effect: CardEffect, small: SmallPack) -> int | None:
    card, action = effect.card, effect.phrase
    if not isinstance(card, Item) or not card.uses or small.bearing.in_play.bringers(card):
        return None
    if not isinstance(action, e.Action) or action.target:
        return None
    turns = 0
    for step in action.steps:
        is_back = isinstance(step, s.Change) and (step.way, step.quantity.thing) == (
            "lower",
            a.TURN,
        )
        if not (is_back and isinstance(step, s.Change) and isinstance(step.amount, Number)):
            return None
        turns += step.amount.value
    return turns * card.uses * card.copies
