"""Drawing tiles, encounters and treasure, and looking at them beforehand."""

from itertools import islice
from typing import cast

from lu_lang.engine.rules.fights import bring_on
from lu_lang.engine.rules.flow import ask
from lu_lang.engine.rules.gear import new_item, places_for, put_in_place, take_up
from lu_lang.engine.rules.standing import rules, standing
from lu_lang.engine.rules.triggers import handled
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision, Prompt
from lu_lang.engine.state.decks import Wanted
from lu_lang.engine.state.dungeon import PlacedExit, PlacedRoom
from lu_lang.engine.state.pieces import Figure, HeldQuest, Piece
from lu_lang.engine.state.table import Table
from lu_lang.model.base import Declared
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.steps import Draw
from lu_lang.model.values import DeckCard
from lu_lang.rules.decks import card_of_deck, cards_for
from lu_lang.rules.doors import tile_named
from lu_lang.rules.exploration import actual_traits, room_fits


def draw(table: Table, deck: str, count: int, taker: Figure | None = None) -> Prompt | None:
    """Draws by the room's Darkness, and puts what comes into play."""
    if count <= 0 or (card := _next_card(table, deck)) is None:
        return None
    if count > 1:
        table.then(draw, deck, count - 1, taker)
    return _put_in_play(table, card, taker)


def draw_and_keep(
    table: Table, step: Draw, count: int, source: Piece, taker: Figure | None
) -> Prompt | None:
    """All that are drawn lie among the discards, from which the players take those they keep."""
    drawn = tuple(islice(iter(lambda: _next_card(table, step.deck), None), count))
    table.decks[step.deck].discards += drawn
    return _keep(table, step, drawn, step.keep or count, source, taker)


def _keep(
    table: Table,
    step: Draw,
    drawn: tuple[DeckCard, ...],
    count: int,
    source: Piece,
    taker: Figure | None,
) -> Prompt | None:
    discards = table.decks[step.deck].discards
    names = {card.name: at for at, card in enumerate(drawn) if card in discards}
    if not (names and count):
        return None
    options = [Action("option", number=at, text=name) for name, at in names.items()]
    at = options[0].number
    if len(options) > 1 and count < len(drawn):
        at = ask(
            table, Decision("order", options.copy, taker or source.holder, source, step)
        ).number
    discards.remove(drawn[at])
    table.then(_keep, step, drawn[:at] + drawn[at + 1 :], count - 1, source, taker)
    return _put_in_play(table, drawn[at], taker)


def _next_card(table: Table, deck: str) -> DeckCard | None:
    card = table.decks[deck].draw(_wanted(table, deck, table.room.labels, table.darkness))
    table.revealed.clear()
    return card


def _put_in_play(table: Table, card: DeckCard, taker: Figure | None) -> Prompt | None:
    if isinstance(card, Encounter):
        bring_on(table, card, from_deck=True)
        return None
    return gain(table, cast(Item | Quest, card), taker, from_deck=True)


def take_contents(table: Table) -> None:
    room = table.room
    if room.has_contents and not table.fleeing:
        room.has_contents = False
        names = cast(Room, room.tile).contains
        table.watcher.found(room, names)
        for name in names:
            table.then(gain, item_or_quest(table, name), None)


def item_or_quest(table: Table, name: str) -> Item | Quest:
    return cast(Item | Quest, card_of_deck(table.book.pack, "treasure", name))


def has_tile_for(table: Table, way: PlacedExit, room: PlacedRoom | None = None) -> bool:
    """For an exit of the party's room, unless another is given."""
    room = room or table.room
    pile = table.decks["room"].pile
    if not way.draws_a_tile:
        return True
    return any(map(_tile_wanted(table, room, way), pile)) if table.book.ranges_rooms else bool(pile)


def _tile_wanted(table: Table, room: PlacedRoom, way: PlacedExit) -> Wanted:
    darkness = table.dungeon.darkness_beyond(room, way, None)
    return lambda tile: room_fits(cast(Room, tile), darkness)


def tile_beyond(table: Table, way: PlacedExit) -> Tile:
    """Takes the room that an unused exit names, or else the top tile that fits its Darkness."""
    rooms, pack = table.decks["room"], table.book.pack
    if way.printed.to:
        tile = tile_named(pack, way.printed.to)
        if isinstance(tile, Room) and tile in (*rooms.pile, *rooms.discards):
            rooms.remove(tile)
        return tile
    for deck in table.revealed:
        table.decks[deck].glimpses += table.decks[deck].previews
    if table.book.ranges_rooms:
        return cast(Room, rooms.take_first(_tile_wanted(table, table.room, way)))
    return cast(Room, rooms.take_top())


def share(table: Table, heroes_each: int) -> int:
    return cards_for(len(table.heroes_left()), heroes_each)


def _wanted(table: Table, deck: str, traits: frozenset[str], darkness: int) -> Wanted:
    wider = 0
    for hook, context in standing(table, "widen " + deck):
        assert hook.amount
        wider += hook.amount(context)
    spans = table.setup.spans(traits, rules(table), wider)

    def wanted(card: DeckCard) -> bool:
        start, stop = spans.get(id(card)) or spans.of(card)
        return start <= darkness < stop

    return wanted


def reveal(table: Table, deck: str) -> None:
    """Looks at the card that each exit would bring, without moving any."""
    rooms, cards = table.decks["room"], table.decks[deck]
    if deck == "room":
        rooms.show(1)
    else:
        table.chance.uncover(rooms, 1)
    tile = cast(Room, rooms.pile[-1]) if rooms.pile else None
    shown: list[Declared | None] = []
    if deck == "room":
        shown += [_if_drawn_by(table, way, tile) for way in table.room.exits]
    else:
        cards.previews = ()
        shown += [it and cards.preview(it) for it in wanted_beyond_exits(table, deck, tile)]
    table.revealed[deck] = shown
    table.watcher.revealed(deck, [tile] if deck == "room" else shown)


def _if_drawn_by(table: Table, way: PlacedExit, tile: Room | None) -> Room | None:
    return (
        tile if tile and way.draws_a_tile and _tile_wanted(table, table.room, way)(tile) else None
    )


def wanted_beyond_exits(table: Table, deck: str, tile: Room | None) -> list[Wanted | None]:
    """What could be drawn beyond each unused exit, if this tile came next."""

    def wanted_beyond(way: PlacedExit) -> Wanted | None:
        to = way.printed.to
        there = tile_named(table.book.pack, to) if to else _if_drawn_by(table, way, tile)
        if way.leads_to or there is None:
            return None
        traits = actual_traits(there.traits, table.setup.boss_traits)
        return _wanted(table, deck, traits, table.dungeon.darkness_beyond(table.room, way, there))

    return list(map(wanted_beyond, table.room.exits))


def reorder(table: Table, deck: str, count: int, card: Piece, step: object) -> None:
    """The players pick the top card, then the next, and so on."""
    table.decks[deck].show(count)
    pile = table.decks[deck].pile
    bottom = max(0, len(pile) - count)
    for top in range(len(pile) - 1, bottom, -1):
        names = {pile[at].name: at for at in range(top, bottom - 1, -1)}
        if len(names) > 1:
            options = [Action("option", number=at, text=name) for name, at in names.items()]
            picked = ask(table, Decision("order", options.copy, card.holder, card, step))
            pile.insert(top, pile.pop(picked.number))
    table.revealed.clear()
    if deck == "room":
        reveal(table, deck)


def gain(
    table: Table, card: Item | Quest, figure: Figure | None, from_deck: bool = False
) -> Prompt | None:
    """With no figure, the players choose who takes an item."""
    if isinstance(card, Quest):
        quest = table.maker.make(HeldQuest, table.book.script(card), card.name)
        quest.from_deck = from_deck
        quest.drawn_on, quest.drawn_at_move = table.turn, table.clock["turn"]
        quest.previous_darkness = table.darkness
        table.quests.append(quest)
        table.caches.cards_changed([quest])
        table.watcher.quest_changed(quest, "taken", 0)
        return None
    item = new_item(table, card)
    item.from_deck = from_deck
    if figure and not figure.gone:
        take_up(table, figure, item)
    elif table.heroes_left():
        table.unclaimed.append(item)
        return Prompt("place", table, places_for, _claim, item, None, item)
    handled(table, item.holder, "find", item)
    return None


def _claim(table: Table, item: Piece, action: Action) -> None:
    put_in_place(table, item, action)
    table.unclaimed.remove(item)
    handled(table, item.holder, "find", item)
