"""Why the map rules something out, in words."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from lu_lang import limits
from lu_lang.analysis.exploration.conditions import NO_TRAITS
from lu_lang.analysis.exploration.explorer import Proof, Reason
from lu_lang.analysis.exploration.games import Games
from lu_lang.analysis.exploration.goals import Goal, Winning
from lu_lang.analysis.exploration.masks import mask_of
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.maps.access import Access, Door, wins
from lu_lang.analysis.maps.chart import Chart
from lu_lang.analysis.maps.needs import items_needed
from lu_lang.analysis.maps.regions import regions_of
from lu_lang.english import counted, listed, quoted
from lu_lang.model import aspects as a
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import Way, footprints
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.rooms import Room
from lu_lang.model.spelling import spell
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.exploration import drawn_at
from lu_lang.rules.stages import objectives, place_wanted

Why = Callable[[], Reason]
_MOST_LINKS = 4


def out_of_reach(access: Access, goal: Goal) -> Why | None:
    """None unless the goal is beyond even what a party could get to at best."""
    if isinstance(goal, Winning):
        return _no_win(access)
    if goal.card and not access.has(goal.card):
        return lambda: Reason(why_no_card(access, goal.card.name if goal.card else ""))
    if goal.quest:
        return _no_finish(access, goal.quest)
    return _no_room(access, goal.rooms, is_new=True)


def _no_room(access: Access, places: Iterable[Formula | None], is_new: bool) -> Why | None:
    rooms = list(access.rooms)[is_new:]
    for place in places:
        if place and not any(access.truth(place, room)[1] for room in rooms):
            return partial(_why_no_room, access, place)
    return None


def _no_finish(access: Access, quest: Quest) -> Why | None:
    end = Thing(Aspect.QUEST_END, quest.name)
    for effect in access.effects:
        writes = effect.footprint.writes_to(end)
        if not effect.is_a_stage and any(it.way is Way.RAISE for it in writes):
            return None
    stages = map(place_wanted, quest.stages)
    return (
        _no_room(access, quest.find, is_new=True)
        or _no_room(access, stages, is_new=False)
        or _too_far_for_one_move(access, quest)
    )


def _too_far_for_one_move(access: Access, quest: Quest) -> Why | None:
    """It is drawn in a new room, whose exits are still as printed when the party leaves it."""
    dungeon, scale = access.dungeon, access.dungeon.scale
    if quest.within != 1 or not quest.darkness or access.givers_of(quest.name):
        return None
    bent = (a.TURN, a.ROOM, Thing(Aspect.RANGES), Thing(Aspect.DECK, "treasure"))
    if any(map(access.ways_of_writing, bent)) or any(map(_darkens_ahead, access.effects)):
        return None
    drawn = mask_of(drawn_at(quest, NO_TRAITS, (), dungeon.mission))
    doors = scale.after(drawn, tuple({door.way.number for door in access.doors}))
    rooms = [it for it in map(access.tile, access.rooms) if isinstance(it, Room)]
    for place in map(dungeon.condition, quest.find[:1]):
        masks = (
            place.might_hold_at(dungeon.traits_of(it), 1) & scale.after(doors, (it.shift,))
            for it in rooms
        )
        if not (place.terms or place.uses_turn or any(masks)):
            return lambda: Reason(
                f"It is drawn at Darkness {spell(quest.darkness)}, and no one move leads from "
                f"there to a room where `{spell(quest.find[0])}`."
            )
    return None


def _darkens_ahead(effect: CardEffect) -> bool:
    """Whether it changes Darkness, other than by the exits of a room that the party has left."""
    steps = (own for _, own in footprints(effect.phrase, effect.card))
    if any(it.writes_to(a.DARKNESS) and not it.writes_to(a.EXITS) for it in steps):
        return True
    parts = list(phrases(effect.phrase))
    worked = {id(it.exits) for it in parts if isinstance(it, s.WorkExits)}
    exits = [it for it in parts if isinstance(it, s.Exits) and id(it) not in worked]
    return any(it.room or it.both_ways or effect.attribute != "once_left" for it in exits)


def _no_win(access: Access) -> Why | None:
    pack, mission = access.dungeon.pack, access.dungeon.mission
    if mission.boss or any(wins(it) for it in access.effects):
        return None
    reasons = [_no_room(access, [mission.win], is_new=False)] if mission.win else []
    for quest in (it for it in objectives(pack, mission)[:1]):
        reasons.append(_no_finish(access, quest))
    if not all(reasons):
        return None
    return reasons[0] if reasons else partial(_why_no_winning_step, access)


def _why_no_winning_step(access: Access) -> Reason:
    for card in (it.card for it in access.unlocked.effects if wins(it)):
        if isinstance(card, Room):
            return Reason(why_not_entered(access, card.name))
        return Reason(why_no_card(access, card.name))
    return Reason("It has no `boss`, `win` or `objective`, and no card in play wins it.")


def _why_no_room(access: Access, place: Formula) -> Reason:
    whole = access.unlocked
    rooms = [room for room in whole.rooms if whole.truth(place, room)[1]]
    if rooms and not any(room in access.rooms for room in rooms):
        return Reason(why_not_entered(access, rooms[0]))
    for item, count in items_needed(place).items():
        if access.most[item] < count:
            return Reason(_why_too_few(access, item, count, []))
    if not rooms:
        return Reason(f"No room that an exit leads to is one where `{spell(place)}` can hold.")
    return Reason(f"`{spell(place)}` holds in no room that the party can get to.")


def why_not_entered(access: Access, room: str, chain: list[Door] | None = None) -> str:
    """For a room that `access` lacks. `chain` has the doors that wait on it."""
    whole = access.unlocked
    if room not in whole.rooms:
        return f"No exit that the party could come to leads to {quoted(room)}."
    ahead, barriers = [room], []
    for name in ahead:
        for door in whole.doors:
            if door.way.to == name or (not door.way.to and not _is_named(access, name)):
                if door.room is None or door.room in access.rooms:
                    barriers.append(door)
                elif door.room not in ahead:
                    ahead.append(door.room)
    door = next((it for it in barriers if it not in (chain or ())), barriers[0])
    if door.room and access.ends_in(door.room):
        return f"{quoted(room)} lies beyond {quoted(door.room)}, where the game ends."
    return why_shut(access, door, chain or [])


def _is_named(access: Access, room: str) -> bool:
    return all(it.name != room for it in access.dungeon.rooms)


def door_words(door: Door) -> str:
    start = f" from {quoted(door.room)}" if door.room else ""
    if door.way.to:
        return f"the door{start} to {quoted(door.way.to)}"
    return f"the {door.way.number:+} exit{start}"


def why_shut(access: Access, door: Door, chain: list[Door]) -> str:
    """For a door that `access` doesn't open."""
    way, words, chain = door.way, door_words(door), [*chain, door]
    named = words[0].upper() + words[1:]
    if door.made_by and not access.has(door.made_by.card):
        return f"{named} needs {quoted(door.made_by.card.name)}, which is out of reach."
    if access.is_shut(door):
        openers = [it.effect.card for it in access.unlocked.openers_for(door, "open")]
        if not openers:
            return f"{named} is `closed`, and nothing opens it."
        if isinstance(openers[0], Room) and len(chain) < _MOST_LINKS:
            lever = quoted(openers[0].name)
            if _lies_behind(access, [openers[0].name], door):
                return f"{named} is opened from {lever}, which lies behind it."
            beyond = why_not_entered(access, openers[0].name, chain)
            return f"{named} is opened from {lever}, which is out of reach. {beyond}"
        return f"{named} is opened by {quoted(openers[0].name)}, which is out of reach."
    needs = items_needed(way.condition) | (
        {way.spending: 1} if access.lacks_key(door) and way.spending else {}
    )
    for item, count in needs.items():
        if access.most[item] >= count:
            continue
        rooms = access.unlocked.rooms_that_give(item)
        if not access.most[item] and _lies_behind(access, rooms, door):
            return (
                f"{quoted(item)} lies behind the door that it opens: it is in "
                f"{listed(map(quoted, rooms), most=3)}, beyond {words}."
            )
        wanted = quoted(item) if count == 1 else f"{count} {quoted(item)}"
        return f"{named} needs {wanted}. {_why_too_few(access, item, count, chain)}"
    if way.condition and access.is_barred(door):
        return f"{named} opens only if `{spell(way.condition)}`, which never holds there."
    return "No exit that draws a tile leads to a Darkness at which it can be drawn."


def _lies_behind(access: Access, rooms: list[str], door: Door) -> bool:
    """Whether the door is the only way to them that there would be with all others open."""
    found = [access.dungeon.entrance.name]
    for name in found:
        onward = (it.way.to for it in access.unlocked.doors if it.room == name and it != door)
        found += [to for to in dict.fromkeys(onward) if to and to not in found]
    return bool(rooms) and all(_is_named(access, it) and it not in found for it in rooms)


def _why_too_few(access: Access, item: str, count: int, chain: list[Door]) -> str:
    rooms = [it for it in access.unlocked.rooms_that_give(item) if it not in access.rooms]
    if access.most[item] and not rooms:
        return f"Only {access.most[item]} {quoted(item)} can be found, of the {count} needed."
    if not rooms:
        return why_no_card(access, item)
    lies = f"{quoted(item)} lies in {quoted(rooms[0])}"
    for door in chain:
        if _lies_behind(access, rooms[:1], door):
            return f"{lies}, behind {door_words(door)}."
    if len(chain) >= _MOST_LINKS:
        return f"{lies}, which is out of reach."
    further = why_not_entered(access, rooms[0], chain)
    return further if further.startswith(quoted(item)) else f"{lies}. {further}"


def why_no_card(access: Access, name: str) -> str:
    if rooms := access.unlocked.rooms_that_give(name):
        return f"{quoted(name)} lies in {quoted(rooms[0])}. {why_not_entered(access, rooms[0])}"
    if name in access.in_decks:
        return f"{quoted(name)} is drawn only at a Darkness that no room within reach has."
    if givers := access.unlocked.givers_of(name):
        return (
            f"{quoted(name)} comes only from {quoted(givers[0].card.name)}, which is out of reach."
        )
    return f"No room contains {quoted(name)}, and no deck or card gives it."


def even_without_doors(games: Games, goal: Goal) -> Reason:
    from lu_lang.analysis.exploration.explaining.reasons import reason_for

    # Its effects are those of the loosened pack, which has no places in the text.
    return Reason(reason_for(games, goal, Proof(None, None)).text)


def too_slow(last_turn: int, quickest: int | None) -> Reason:
    takes = f"takes {counted(quickest, 'move')}" if quickest else "is too long"
    return Reason(f"The shortest way {takes}, and the game ends on turn {last_turn}.")


def no_way(chart: Chart) -> Reason:
    """Each door could be opened, but not all that are needed in one game."""
    start, access = chart.start, chart.small.access
    for at, key in enumerate(chart.items):
        locks = sum(door.way.spending == key for door in chart.doors)
        for more in range(1, locks + 1) if locks else ():
            held = (*start.held[:at], start.held[at] + more, *start.held[at + 1 :])
            with suppress(OutOfEffort):
                if regions_of(chart, Effort(limits.MAP_STEPS // 20)).can_meet(
                    start._replace(held=held)
                ):
                    return Reason(
                        f"The locks on the way use up every {quoted(key)} that the party can "
                        f"get to, and it takes {more} more."
                    )
    if access.dungeon.endings and chart.wanted:
        return Reason(
            "Every way there passes a point of no return too soon, or ends the game first."
        )
    return Reason(
        "Each room that it needs can be entered, but not all in one game: a door that leads only "
        "one way, or that shuts, comes between them."
    )


def no_game(access: Access) -> Reason:
    mission = access.dungeon.mission
    locks = (door.way for door in access.doors)
    keys = dict.fromkeys(it for way in locks for it in (*items_needed(way.condition), way.spending))
    with_keys = (
        f", and the doors that need {listed(map(quoted, filter(None, keys)), most=4)}" * any(keys)
    )
    return Reason(
        f"No game does it by turn {mission.last_turn}, with the tiles that there are{with_keys}."
    )
