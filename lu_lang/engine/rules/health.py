"""Damage, healing, falling and rising."""

from collections.abc import Sequence
from operator import itemgetter
from typing import cast

from lu_lang.engine.rules.flow import end_game
from lu_lang.engine.rules.presence import (
    appear,
    lay_down,
    lose_gear,
    place_figure,
    remove_figure,
    stand_up,
)
from lu_lang.engine.rules.standing import applies, cannot, full_health
from lu_lang.engine.rules.triggers import begin, finish, fire, redirect
from lu_lang.engine.state.context import NO_EVENT, EffectContext, Event
from lu_lang.engine.state.pieces import MONSTERS, Figure, Piece
from lu_lang.engine.state.profiles import Hooks, weapon_of
from lu_lang.engine.state.table import GameOver, Table
from lu_lang.model.figures import Boss
from lu_lang.rules.damage import damage_left, pierced

Worths = Sequence[tuple[Piece, int | None]]
"""What each card's resistance is worth against a packet. None resists all of it."""
worth_of = itemgetter(1)


def damage(table: Table, target: Figure, amount: int, cause: Event, may_go_on: bool = True) -> int:
    """Deals one packet, and gives how much of it was taken.

    If it is redirected, `cause.taker` says to whom. It is never redirected twice.
    """
    if amount <= 0 or target.health <= 0:
        return 0
    packet, source = cause.packet, cause.source
    assert packet and source
    left, resisted, hooks = amount, 0, target.profile.hooks
    if "redirect take" in hooks and may_go_on:
        return _offer_damage(table, target, amount, cause)
    if "resist" in hooks and (prevented := resistances(table, target, cause)):
        left = damage_left(amount, map(worth_of, prevented))
        resisted = amount - left
        if resisted and "after resist" in hooks:
            event = cause.with_amount(resisted)
            event.prevented = _shares(prevented, resisted)
            finish(target, "resist", target, table, event)
            hooks = target.profile.hooks
    if left and ("before take" in hooks or "instead of take" in hooks):
        event = cause.with_amount(left)
        if not begin(target, "take", target, table, event):
            return 0
        left = event.amount
    if target.health <= 0:
        return 0
    target.health = target.health - left if left < target.health else 0
    if table.is_watched:
        table.watcher.damaged(target, left, resisted, packet.damage_type, source, target.health)
    if left and "after take" in target.profile.hooks:
        finish(target, "take", target, table, cause.with_amount(left))
    if target.health <= 0:
        fall(table, target, source, cause)
    return left


def _offer_damage(table: Table, target: Figure, amount: int, cause: Event) -> int:
    """Those who could step in are told what would get through, and take the packet whole."""
    coming = damage_left(amount, map(worth_of, resistances(table, target, cause)))
    if not coming:
        return damage(table, target, amount, cause, False)
    event = cause.with_amount(coming)
    taker = redirect(table, target.profile.hooks["redirect take"], target, target, event)
    if taker is None:
        return 0
    taken = damage(table, taker, amount + event.amount - coming, cause, False)
    cause.taker = None if taker is target else taker
    return taken


def _shares(prevented: Worths, resisted: int) -> list[tuple[Piece, int]]:
    return [(it, resisted if worth is None else min(worth, resisted)) for it, worth in prevented]


def resistances(table: Table, target: Figure, cause: Event) -> Worths:
    assert cause.packet
    resistance = target.profile.resistances[cause.packet]
    if not resistance.hooks:
        return ()
    found = resistance.fixed or _worths_now(table, target, cause, resistance.hooks)
    if found and cause.attacker and "pierce" in cause.attacker.profile.hooks:
        left = pierced([worth for _, worth in found], _piercings(table, target, cause))
        return [(piece, worth) for (piece, _), worth in zip(found, left, strict=True)]
    return found


def _worths_now(table: Table, target: Figure, cause: Event, hooks: Hooks) -> Worths:
    found = []
    for piece, hook in hooks:
        context = EffectContext(table, piece, target, cause)
        if applies(hook, context, target):
            found.append((piece, hook.amount(context) if hook.amount else hook.constant))
    return found


def _piercings(table: Table, target: Figure, cause: Event) -> list[int | None]:
    assert cause.attacker
    return [
        hook.phrase.amount
        for piece, hook in cause.attacker.profile.hooks["pierce"]
        if weapon_of(piece) in (None, cause.weapon)
        and applies(hook, EffectContext(table, piece, target, cause), target)
    ]


def heal(table: Table, figure: Figure, amount: int) -> None:
    if amount <= 0 or figure.gone or (missing := full_health(table, figure) - figure.health) <= 0:
        return
    event, hooks = Event(amount=amount), figure.profile.hooks
    if "cannot heal" in hooks and cannot(table, figure, "heal"):
        return
    if "before heal" in hooks or "instead of heal" in hooks:
        if not begin(figure, "heal", figure, table, event) or figure.gone:
            return
        missing = full_health(table, figure) - figure.health
    if missing < event.amount:
        event.amount = missing
    if event.amount > 0:
        figure.health += event.amount
        table.watcher.healed(figure, event.amount, figure.health)
        if figure.down:
            stand_up(table, figure)
        finish(figure, "heal", figure, table, event)


def set_health(table: Table, figure: Figure, health: int, source: Piece) -> None:
    """Neither damage nor healing."""
    if figure.gone:
        return
    figure.health = max(0, min(health, full_health(table, figure)))
    table.watcher.changed("health", figure, figure.health)
    if figure.health == 0:
        fall(table, figure, source)
    elif figure.down:
        stand_up(table, figure)


def fall(table: Table, figure: Figure, source: Piece, cause: Event = NO_EVENT) -> None:
    if figure.down:
        return
    figure.health = 0
    if not begin(figure, "fall", figure, table, cause) and not figure.down:
        figure.health = max(1, figure.health)
    if figure.health or figure.down:
        return
    last_words = figure.profile.hooks.get("after fall")
    table.watcher.fell(figure, source)
    if figure.is_hero:
        lay_down(table, figure)
    else:
        remove_figure(table, figure, keeps_gear=True)
    try:
        if last_words:
            fire(table, last_words, figure, figure, cause)
    except GameOver:
        _let_go(table, figure)
        raise
    _let_go(table, figure)
    _see_who_is_left(table, figure)


def _let_go(table: Table, figure: Figure) -> None:
    """Not while its last effects wait for a choice: the players still see its items then."""
    if figure in table.leaving:
        table.leaving.remove(figure)
        lose_gear(table, figure)


def banish(table: Table, figure: Figure) -> None:
    if not figure.gone:
        table.watcher.discarded(figure, None)
        remove_figure(table, figure)
        _see_who_is_left(table, figure)


def _has_next_phase(table: Table, fallen: Figure) -> bool:
    """Brings it on, where the boss stood."""
    name = cast(Boss, fallen.card).next_phase
    if name is None:
        return False
    table.boss, script = None, table.book.script(table.book.pack.named(Boss)[name])
    places = [fallen.hex, *table.board.around(fallen.hex, table.board.width)]
    figure = place_figure(table, script, MONSTERS, places)
    return figure is not None and appear(table, figure)


def _see_who_is_left(table: Table, fallen: Figure) -> None:
    if fallen is table.boss and not _has_next_phase(table, fallen):
        end_game(table, "won", "boss defeated")
    if fallen.is_hero and all(hero.down for hero in table.heroes):
        end_game(table, "lost", "all heroes down")
