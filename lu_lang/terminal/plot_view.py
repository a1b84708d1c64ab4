"""What a player needs to know of doors, keys and quests, for the terminal."""

from collections.abc import Iterator
from typing import cast

from rich.text import Text

from lu_lang.engine.rules.doors import obstacle
from lu_lang.engine.rules.turns import way_of
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.dungeon import PlacedExit, PlacedRoom
from lu_lang.engine.state.pieces import HeldQuest
from lu_lang.engine.state.table import Table
from lu_lang.english import listed
from lu_lang.model.exits import EXIT_LETTERS
from lu_lang.model.items import Quest
from lu_lang.rules.doors import tile_named
from lu_lang.rules.stages import times_needed
from lu_lang.wording.card_text import Voice
from lu_lang.wording.plot_text import stage_text


def plot_lines(table: Table) -> list[Text]:
    """The exits here that can't be taken, and why; where else there is more to see; the goal."""
    lines = [Text(line, "red") for line in _barred_exits(table)]
    if table.book.pack.named_rooms:
        lines += [Text(line, "dim") for line in _loose_ends(table)]
    mission, voice = table.setup.mission, Voice()
    for ending, condition in (("win", mission.win), ("lose", mission.lose)):
        if condition:
            lines.append(Text(f"You {ending} when {voice.spell(condition)}.", "dim"))
    return lines


def _barred_exits(table: Table) -> Iterator[str]:
    for letter, way in zip(EXIT_LETTERS, table.room.exits, strict=False):
        if why := _why_barred(table, table.room, way):
            to = f" to {way.destination}" if way.destination else ""
            yield f"Exit {letter} ({way.number:+}){to} {why}."


def _why_barred(table: Table, room: PlacedRoom, way: PlacedExit) -> str | None:
    match obstacle(table, room, way):
        case "closed":
            return "is closed"
        case "condition":
            return f"is locked: it opens only if {Voice().spell(way.printed.condition)}"
        case "key":
            return f"is locked: it takes {way.key}, which the party doesn't have"
    return None


def _loose_ends(table: Table) -> Iterator[str]:
    """The named rooms that the party has seen a door to, but not entered."""
    for room in table.dungeon.rooms:
        unseen = [_door(way) for way in room.exits if way.printed.to and not way.leads_to]
        if unseen and room is not table.room:
            yield f"Still to try from {room.name} ({room.darkness}): {listed(unseen)}."


def _door(way: PlacedExit) -> str:
    needs = ["closed"] * way.is_closed + [f"takes {way.key}"] * bool(way.key)
    if way.printed.condition and not way.is_unlocked:
        needs.append(f"if {Voice().spell(way.printed.condition)}")
    return f"{way.printed.to} ({', '.join(needs)})" if needs else str(way.printed.to)


def new_room_note(table: Table, action: Action) -> str:
    """The Darkness beyond, with no shift unless the room is known, and what has been revealed."""
    way = way_of(table, action)
    tile = tile_named(table.book.pack, way.printed.to) if way.printed.to else None
    shown = [] if table.passage else [cards[action.number] for cards in table.revealed.values()]
    darkness = table.dungeon.darkness_beyond(table.room, way, tile)
    return "; ".join([f"to Darkness {darkness}", *(card.name for card in shown if card)])


def quest_note(quest: HeldQuest) -> str:
    """What is asked of the party now."""
    card = cast(Quest, quest.card)
    if card.find:
        return f", where {Voice().spell(card.find[quest.stage])}"
    if not card.stages:
        return ""
    needed = times_needed(card, quest.stage)
    so_far = f" ({quest.tally} of {needed} so far)" if needed > 1 else ""
    return f", {stage_text(card.stages[quest.stage], Voice(card))}{so_far}"
