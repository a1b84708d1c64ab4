"""One attack, from the first trigger to the last."""

from collections.abc import Sequence
from operator import itemgetter

from lu_lang import limits
from lu_lang.engine.rules.health import damage
from lu_lang.engine.rules.rolling import roll_notated
from lu_lang.engine.rules.standing import (
    attack_event,
    cannot_attack,
    packet_of_type,
    range_of,
    reload_time,
)
from lu_lang.engine.rules.triggers import fire, redirect
from lu_lang.engine.state.chance import SymbolDie
from lu_lang.engine.state.context import EffectContext, Event
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.pools import AttackPool, SettledPart
from lu_lang.engine.state.profiles import Arm
from lu_lang.engine.state.table import Table
from lu_lang.rules.attack import Face, Keep, face_value, is_hit, rerolled, turned
from lu_lang.rules.notated_dice import MOST_EXPLOSIONS
from lu_lang.rules.past_limits import PastLimit

Parts = list[tuple[SettledPart, EffectContext]]
_settled = itemgetter(0)


def attack(table: Table, attacker: Figure, arm: Arm, target: Figure) -> None:
    event = attack_event(table, attacker, arm, target)
    if table.is_watched:
        table.watcher.attacked(attacker, arm.source, target)
    if arm.weapon:
        arm.weapon.wait = reload_time(table, attacker, arm.weapon)
    hooks = attacker.profile.hooks
    if "redirect attack" in hooks:
        was_down = attacker.down
        taker = redirect(table, hooks["redirect attack"], attacker, target, event)
        if taker is None or taker.down or attacker.down != was_down:
            return
        if taker is not target:
            event.packet = attack_event(table, attacker, arm, taker).packet
        target, hooks = taker, attacker.profile.hooks
    if "before attack" in hooks or "instead of attack" in hooks or target.profile.guards:
        was_down = attacker.down
        _announce(table, "before attack", attacker, target, event)
        if attacker.down != was_down or target.down:
            return
        if _announce(table, "instead of attack", attacker, target, event):
            return
    parts = parts_of(table, arm, target, event)
    score, pool = _roll(table, attacker, target, event, parts)
    hits = is_hit(score)
    if hits:
        dealt = damage(table, target, score, event)
        if pool.needs_contexts or event.taker:
            target, more = _deal_extras(table, target, event, parts)
            dealt += more
        event.amount = dealt
    hooks, outcome = attacker.profile.hooks, "after hit" if hits else "after miss"
    if outcome in hooks or outcome in target.profile.guards:
        _announce(table, outcome, attacker, target, event)
    if "after attack" in attacker.profile.hooks or "after attack" in target.profile.guards:
        _announce(table, "after attack", attacker, target, event)


def _deal_extras(table: Table, target: Figure, event: Event, parts: Parts) -> tuple[Figure, int]:
    """Gives who ends up with the hit: once it is redirected, the rest of it follows."""
    dealt, taker, event.taker = 0, event.taker, None
    for part, context in parts:
        if part.extra:
            amount, written = part.extra
            extra = extra_event(table, event, context.damage_type(written))
            dealt += damage(table, taker or target, amount(context), extra, taker is None)
            taker = taker or extra.taker
    return taker or target, dealt


def extra_event(table: Table, attack: Event, damage_type: str | None) -> Event:
    packet = packet_of_type(table, attack, damage_type)
    return Event(attack.attacker, attack.weapon, attack.source, packet)


def parts_of(table: Table, arm: Arm, target: Figure, event: Event) -> Parts:
    """The attack's own formula and the changes that apply to it, each with its card's context."""
    context = EffectContext(table, arm.source, target, event)
    parts = [(arm.part.fixed or arm.part.settle(context, context.this.card.name), context)]
    for piece, hook in arm.modifiers:
        assert hook.part
        fixed = hook.part.fixed
        if fixed and not (hook.condition or fixed.bonus is None or fixed.extra):
            parts.append((fixed, context))  # Nothing will read its context.
            continue
        context = EffectContext(table, piece, target, event)
        if hook.condition is None or hook.condition(context):
            parts.append(
                (hook.part.fixed or hook.part.settle(context, context.this.card.name), context)
            )
    if event.changes:
        parts += event.changes
    if table.book.replaces_dice and (own := [it for it in parts if it[0].replaces]):
        return [own[-1], *(it for it in parts[1:] if not it[0].replaces)]
    return parts


def _roll(
    table: Table, attacker: Figure, target: Figure, event: Event, parts: Parts
) -> tuple[int, AttackPool]:
    pools = table.book.pools
    pool = pools[tuple(map(_settled, parts))]
    table.last_dice = event.dice = pool.dice
    roll = event.roll = pool.roll
    if roll.keep:
        faces, numbers = _roll_twice(table, pool, roll.keep)
    else:
        faces = _roll_faces(table, pool) if pool.rerolls else table.roll(pool.dice)
        numbers = _roll_numbers(table, pool) if pool.numbers or pool.notated else []
    event.faces = event.pool_faces = faces
    event.numbers = numbers
    event.changes = ()
    if "after roll" in attacker.profile.hooks or "after roll" in target.profile.guards:
        _announce(table, "after roll", attacker, target, event)
    score = sum(numbers) if numbers else 0
    if event.changes:
        late = pools[(table.book.no_dice, *map(_settled, event.changes))]
        score += _roll_late(table, event.dice, late, faces)
        parts += event.changes
        pool = pools[tuple(map(_settled, parts))]
        event.roll = pool.roll
    score += pool.bonus
    if pool.needs_contexts:
        for part, context in parts:
            if part.rest and part.bonus is None:
                score += part.rest(context)
    worth = pool.worth
    for face in faces:
        score += worth[face]
    if pool.per and event.faces is not faces:
        # Dice inside other terms have their own value, but their symbols count here too.
        for face in event.faces[len(faces) :]:
            score += worth[face] - face_value(face)
    if score > limits.NUMBER:
        raise PastLimit("an attack", score, limits.NUMBER, parts[0][1].this.card.name)
    if table.is_watched:
        table.watcher.scored(score, event.faces, pool.per)
    return score, pool


def _roll_late(
    table: Table, rolled: Sequence[SymbolDie], late: AttackPool, faces: list[Face]
) -> int:
    """Adds and rerolls dice for the triggers that came after the roll. Gives the number dice."""
    if late.dice:
        faces += table.roll(late.dice)
    dice = (*rolled, *late.dice)
    if late.rerolls:
        order = table.book.pools.reroll_order(tuple([die.name for die in dice]))
        reroll(table, dice, faces, rerolled(late.rerolls, faces, order))
    return sum(_roll_numbers(table, late))


def _roll_faces(table: Table, pool: AttackPool) -> list[Face]:
    faces = table.roll(pool.dice)
    reroll(table, pool.dice, faces, rerolled(pool.rerolls, faces, pool.reroll_order))
    return faces


def _roll_numbers(table: Table, pool: AttackPool) -> list[int]:
    numbers = [*map(table.roll_number, pool.numbers)]
    return numbers + [roll_notated(table, dice) for dice in pool.notated]


def _roll_twice(table: Table, pool: AttackPool, keep: Keep) -> tuple[list[Face], list[int]]:
    rolls = [(_roll_faces(table, pool), _roll_numbers(table, pool)) for _ in range(2)]
    totals = [sum(map(pool.worth.__getitem__, faces)) + sum(numbers) for faces, numbers in rolls]
    table.watcher.kept(totals, keep(*totals))
    return rolls[totals.index(keep(*totals))]


def reroll(table: Table, dice: Sequence[SymbolDie], faces: list[Face], again: list[int]) -> None:
    if again:
        picked = [dice[at] for at in again]
        rolled = table.chance.faces(picked)
        table.watcher.rerolled(picked, rolled)
        for at, face in zip(again, rolled, strict=True):
            faces[at] = face


def turn_dice(table: Table, event: Event, count: int, old: str, new: str) -> None:
    for at, face in turned([die.sides for die in event.dice], event.pool_faces, count, old, new):
        table.watcher.turned(event.dice[at], event.pool_faces[at], face)
        _set_faces(event, at, at + 1, [face])


def explode(table: Table, event: Event, symbol: str) -> None:
    looked_at, most = 0, len(event.dice) + MOST_EXPLOSIONS
    while True:
        count = len(event.dice)
        more = [event.dice[at] for at in range(looked_at, count) if symbol in event.pool_faces[at]]
        more, looked_at = more[: most - count], count
        if not more:
            return
        event.dice = (*event.dice, *more)
        _set_faces(event, count, count, table.roll(more))


def _set_faces(event: Event, start: int, end: int, faces: list[Face]) -> None:
    """A formula that rolls dice of its own gives the event a longer copy of the pool's faces."""
    if event.faces is not event.pool_faces:
        event.faces = [*event.faces[:start], *faces, *event.faces[end:]]
    event.pool_faces[start:end] = faces


def _announce(table: Table, key: str, attacker: Figure, target: Figure, event: Event) -> bool:
    hooks = attacker.profile.hooks.get(key)
    if hooks and fire(table, hooks, attacker, target, event):
        return True
    hooks = target.profile.guards.get(key)
    return hooks is not None and fire(table, hooks, attacker, target, event)


def ready_arm(
    table: Table, figure: Figure, target: Figure, gap: int, only: Piece | None = None
) -> Arm | None:
    """The first of a figure's arms that could strike a target at that distance."""
    for arm in figure.profile.arms:
        if (
            only in (None, arm.source)
            and not arm.source.wait
            and (arm.reach or range_of(table, figure, arm.source)) >= gap
            and not cannot_attack(table, figure, arm, target)
        ):
            return arm
    return None


def reload(table: Table, figure: Figure, weapon: Piece) -> None:
    weapon.wait -= 1
    table.watcher.reloaded(figure, weapon, weapon.wait)
