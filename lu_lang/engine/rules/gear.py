"""Items: gaining, handing over, wearing, attaching and discarding them."""

from typing import cast

from lu_lang.engine.rules.standing import rules, standing_on, trim_health
from lu_lang.engine.state.actions import Action, action_of
from lu_lang.engine.state.decisions import Prompt
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.profiles import may_use
from lu_lang.engine.state.table import Table
from lu_lang.model.items import Item

_DONE = Action("done")


def new_item(table: Table, card: Item) -> Piece:
    item = table.maker.make(Piece, table.book.script(card), table.name_for(card))
    item.uses = card.uses
    if item.uses is None and item.script.kind in ("bomb", "potion"):
        item.uses = rules(table).consumable_uses
    return item


def take_up(table: Table, figure: Figure, item: Piece) -> None:
    """Gives a figure an item, which it wears or attaches if nothing is in the way."""
    hand_over(table, item, figure)
    table.watcher.gained(figure, item)
    if item.script.kind == "armour" and figure.worn is None and may_use(figure, item):
        wear(table, figure, item)
    if item.script.kind in ("armour", "weapon", "attachment"):
        for part in figure.items:
            if part.script.is_part and part.host is None:
                bases = (base for base in bases_for(figure, part) if not displaced(base, part))
                if base := next(bases, None):
                    attach(table, part, base)


def put_in_place(table: Table, item: Piece, action: Action) -> None:
    """Takes one of `places_for`."""
    verb, place = action.verb, action.target
    assert place and place.holder
    figure = place.holder
    is_new = item.holder is not figure
    healths = [it.health for it in table.figures] if table.health_may_change else None
    hand_over(table, item, figure)
    if is_new and table.is_watched:
        table.watcher.gained(figure, item)
    if verb == "wear":
        wear(table, figure, item)
    elif verb == "attach":
        attach(table, item, place)
    if healths:
        # What came off for a moment costs no health: only where things end up counts.
        for it, health in zip(table.figures, healths, strict=True):
            it.health = health
        trim_health(table)


def places_for(table: Table, item: Piece) -> list[Action]:
    places = []
    is_armour, attaches = item.script.kind == "armour", item.script.is_part and not table.round
    for hero in table.heroes:
        if hero.gone:
            continue
        if is_armour and may_use(hero, item):
            places.append(action_of(("wear", item, hero, 0, "")))
        if attaches:
            for base in bases_for(hero, item):
                places.append(action_of(("attach", item, base, 0, "")))
        places.append(action_of(("give", item, hero, 0, "")))
    if table.book.binds_items:
        return [it for it in places if it.verb == "give" or not is_blocked(table, it)]
    return places


def is_bound(table: Table, item: Piece) -> bool:
    """The players can't take it off, or give it or its host away."""
    holder, key = item.holder, "cannot be dropped"
    if holder is None or not table.book.binds_items:
        return False
    return any(standing_on(table, holder, key, it) for it in (item, *item.parts))


def is_blocked(table: Table, action: Action) -> bool:
    """Whether wearing or attaching an item would take off one that is bound."""
    item, place = action.card, action.target
    assert item and place and place.holder
    if not table.book.binds_items:
        return False
    off = [place.holder.worn] if action.verb == "wear" else displaced(place, item)
    return any(is_bound(table, it) for it in off if it)


def rearrange(table: Table) -> Prompt:
    """The players pick items up and place them, until they are done."""
    return Prompt("gear", table, _items_to_move, _pick_up, None)


def _items_to_move(table: Table, _: None) -> list[Action]:
    items: list[Piece] = []
    for hero in table.heroes:
        if not hero.gone:
            items += hero.items
    found = [_DONE, *map(table.caches.pick_ups.__getitem__, items)]
    if table.book.binds_items:
        return [it for it in found if not (it.card and is_bound(table, it.card))]
    return found


def _pick_up(table: Table, _: None, action: Action) -> Prompt | None:
    item = action.target
    if item is None:
        return None
    prompt = table.caches.placings.get(item)
    if prompt is None:
        prompt = Prompt("place", table, places_for, _put_down, item, None, item)
        if item.script.kind != "armour" and not item.script.is_part:
            table.caches.keep_placing(item, prompt)
    return prompt


def _put_down(table: Table, item: Piece, action: Action) -> Prompt:
    put_in_place(table, item, action)
    return rearrange(table)


def bases_for(figure: Figure, part: Piece) -> list[Piece]:
    """The figure's weapons and armour that can take a part, if need be in place of others."""
    bases: list[Piece] = []
    if may_use(figure, part):
        slots, is_weapon = (part.script.slot,), part.script.kind == "weapon"
        for base in figure.items:
            if base.script.fits[slots] and not (is_weapon and base.script.is_part):
                bases.append(base)
    return bases


def displaced(base: Piece, part: Piece) -> list[Piece]:
    """The parts that must come off to make room for another."""
    slots: tuple[str | None, ...] = (part.script.slot,)
    off = []
    for other in reversed(base.parts):
        if other is not part:
            if base.script.fits[(*slots, other.script.slot)]:
                slots += (other.script.slot,)
            else:
                off.append(other)
    return off


def attach(table: Table, part: Piece, base: Piece) -> None:
    for other in displaced(base, part):
        _take_off(table, other)
    part.host = base
    base.parts += (part,)
    table.watcher.equipped(part, base)
    refresh(table, base)


def wear(table: Table, figure: Figure, armour: Piece) -> None:
    if figure.worn:
        _take_off(table, figure.worn)
    figure.worn = armour
    table.watcher.equipped(armour, figure)
    refresh(table, armour)


def hand_over(table: Table, item: Piece, figure: Figure | None) -> None:
    """Moves an item, with all that is on it, into a figure's pack."""
    giver = item.holder
    if item.host or (giver and giver.worn is item):
        _take_off(table, item)
    if giver is figure:
        return
    item.holder, carried = figure, [item]
    # Most items matter to their holder alone, and the table's caches needn't hear of them.
    felt = carried if item.script.is_shared or item.script.changes_health else []
    if item.parts or item.statuses:
        felt = with_all_on(item)
        carried = [piece for piece in felt if piece.script.kind != "status"]
        for piece in felt:
            piece.holder = figure
    if figure:
        figure.items += carried
        table.caches.items_gained(figure, carried, felt)
    if giver:
        for piece in carried:
            giver.items.remove(piece)
        if item in giver.in_hand:
            giver.in_hand.remove(item)
        table.caches.items_changed(giver, felt)
    # Not sooner: while both hold it, its effects on others would count twice.
    if table.health_may_change:
        trim_health(table)


def discard_item(table: Table, item: Piece) -> None:
    holder = item.holder
    table.watcher.discarded(item, holder)
    for part in item.parts:
        _take_off(table, part)
    hand_over(table, item, None)
    # Its effect may still be under way, and speak of `self`.
    item.holder = holder
    for piece in with_all_on(item):
        piece.gone = True
    if item.from_deck:
        table.decks["treasure"].out.append(cast(Item, item.card))


def _take_off(table: Table, item: Piece) -> None:
    base, holder = item.host, item.holder
    if base:
        base.parts = tuple([it for it in base.parts if it is not item])
        item.host = None
        refresh(table, base)
    elif holder and holder.worn is item:
        holder.worn = None
    else:
        return
    refresh(table, item)


def with_all_on(piece: Piece) -> list[Piece]:
    found = [piece, *piece.statuses]
    for part in piece.parts:
        found += with_all_on(part)
    return found


def refresh(table: Table, piece: Piece, *statuses: Piece) -> None:
    """Call when the parts or these statuses on a piece have changed, or whether it works."""
    holder = piece.holder
    if piece is not holder:
        piece.labels = piece.script.labels
        for other in (*piece.statuses, *piece.parts):
            if other.labels and other.script.kind != "weapon":
                piece.labels |= other.labels
    if holder is None:
        return
    holder.labels = holder.own_labels
    if holder.worn and holder.worn.labels:
        holder.labels |= holder.worn.labels
    for status in holder.statuses:
        if status.labels:
            holder.labels |= status.labels
    if holder is piece:
        table.caches.cards_changed(statuses, holder)
    else:
        table.caches.items_changed(holder, [*statuses, *with_all_on(piece)])
    if table.health_may_change:
        trim_health(table)
