"""Figures coming onto the map and leaving it."""

from collections.abc import Iterable
from typing import cast

from lu_lang.engine.rules.gear import hand_over, refresh
from lu_lang.engine.rules.standing import full_health, rules
from lu_lang.engine.rules.triggers import begin, finish
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.hooks import Script
from lu_lang.engine.state.pieces import MONSTERS, Figure, HeldStatus, Piece
from lu_lang.engine.state.table import Table
from lu_lang.model.figures import Hero, Status
from lu_lang.model.values import DeckCard
from lu_lang.rules.exploration import actual_traits


def place_figure(
    table: Table, script: Script, side: int, places: Iterable[int] | None = None
) -> Figure | None:
    """On the first free one of some hexes, or of its side's. None if the map is full."""
    places = places or table.board.line_up(side, rules(table).starting_gap)
    place = free_hex(table, places)
    if place is None:
        return None
    name = script.card.name
    if name in table.copies and script not in [other.script for other in table.figures]:
        del table.copies[name]
    figure = table.maker.make(Figure, script, table.name_for(script.card), side, table.caches)
    figure.seat, figure.appeared_on = table.next_seat(), table.turn
    if script.traits:
        actual = actual_traits(script.traits, table.setup.boss_traits, table.room.labels)
        figure.labels = figure.own_labels = script.labels | actual
    figure.hex = place
    table.occupants[place] = figure
    table.figures.append(figure)
    table.sides[side].append(figure)
    if figure.is_hero:
        table.heroes.append(figure)
        _fill_in(table, figure, cast(Hero, script.card))
    if figure.is_boss and table.boss is None and side == MONSTERS:
        table.boss = figure
    table.caches.cards_changed([figure])
    return figure


def _fill_in(table: Table, figure: Figure, card: Hero) -> None:
    """What a hero has from the start, so that gaining it is no event."""
    for given in card.counters:
        figure.own_counters()[given.counter] = figure.counters.get(given.counter, 0) + given.amount
    statuses = table.book.pack.named(Status)
    for name in card.has:
        status = table.maker.make(HeldStatus, table.book.script(statuses[name]), figure)
        status.until = "game"
        figure.statuses += (status,)
        table.statuses.append(status)
        refresh(table, figure, status)


def roll_health(table: Table, figure: Figure) -> None:
    if health := figure.script.values.get("health"):
        figure.base_health = max(1, health(EffectContext(table, figure, None, NO_EVENT)))
    figure.health = full_health(table, figure)


def appear(table: Table, figure: Figure) -> bool:
    """Gives False if an effect keeps it away."""
    roll_health(table, figure)
    if not begin(figure, "appear", figure, table) and not figure.is_hero and not figure.gone:
        if figure is table.boss:
            table.boss = None
        remove_figure(table, figure)
    if figure.down:
        return False
    table.watcher.appeared(figure, 0 if figure.script.is_trap else figure.health)
    finish(figure, "appear", figure, table)
    return not figure.down


def summon(
    table: Table, script: Script, summoner: Figure | None, weapon: Piece | None
) -> Figure | None:
    side = summoner.side if summoner else MONSTERS
    places = table.board.around(summoner.hex, table.board.width) if summoner else None
    figure = place_figure(table, script, side, places)
    if figure and weapon and summoner and weapon.holder is summoner:
        figure.lender = summoner
        hand_over(table, weapon, figure)
    return figure


def free_hex(table: Table, places: Iterable[int], mover: Figure | None = None) -> int | None:
    occupants = table.occupants
    for place in places:
        occupant = occupants[place]
        if occupant is None or occupant is mover:
            return place
    return None


def put(table: Table, figure: Figure, place: int) -> None:
    if table.occupants[figure.hex] is figure:
        table.occupants[figure.hex] = None
    table.occupants[place] = figure
    figure.hex = place


def line_up(table: Table) -> None:
    """The heroes take their starting places."""
    for figure in table.figures:
        table.occupants[figure.hex] = None
    gap = rules(table).starting_gap
    for figure in table.figures:
        place = free_hex(table, table.board.line_up(figure.side, gap))
        assert place is not None
        put(table, figure, place)


def lay_down(table: Table, figure: Figure) -> None:
    figure.down = True
    figure.health = 0
    table.sides[figure.side].remove(figure)
    table.caches.cards_changed(figure.shared_cards())


def stand_up(table: Table, figure: Figure) -> None:
    figure.down = False
    side = table.sides[figure.side]
    side.append(figure)
    side.sort(key=lambda other: other.seat)
    table.caches.cards_changed(figure.working(), figure)
    table.watcher.rose(figure, figure.health)


def remove_figure(table: Table, figure: Figure, keeps_gear: bool = False) -> None:
    if not figure.down:
        lay_down(table, figure)
    figure.gone = True
    table.figures.remove(figure)
    table.caches.figure_left(figure)
    table.occupants[figure.hex] = None
    if figure.from_deck:
        table.decks["encounter"].discards.append(cast(DeckCard, figure.card))
    if figure.lender:
        table.borrowers.append(figure)
    elif keeps_gear:
        table.leaving.append(figure)
    else:
        lose_gear(table, figure)


def lose_gear(table: Table, figure: Figure) -> None:
    for item in figure.items:
        item.gone = True
        if item.from_deck:
            table.decks["treasure"].out.append(cast(DeckCard, item.card))
