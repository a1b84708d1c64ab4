"""What standing effects make of stats, permissions and rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lu_lang import limits
from lu_lang.engine.state.context import NO_EVENT, EffectContext, Event
from lu_lang.engine.state.hooks import Hook
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.profiles import Arm, labels_dealt_by, weapon_of
from lu_lang.model.settings import Settings
from lu_lang.rules.damage import Packet
from lu_lang.rules.past_limits import PastLimit, within

if TYPE_CHECKING:
    from lu_lang.engine.state.table import Table


def move_of(table: Table, figure: Figure) -> int:
    base = figure.script.move
    if base is None:
        if own := figure.script.values.get("move"):
            base = own(EffectContext(table, figure, None, NO_EVENT))
        else:
            base = (table.caches.rules or rules(table)).usual_move
    if "move" in figure.profile.hooks or figure.boosts:
        return adjusted(table, figure, figure, "move", base)
    return base


def actions_of(table: Table, figure: Figure) -> int:
    base = (table.caches.rules or rules(table)).usual_actions
    if "actions" in figure.profile.hooks or figure.boosts:
        actions = adjusted(table, figure, figure, "actions", base)
        return within(limits.ACTIONS, actions, "the number of actions", figure.card.name)
    return base


def hands_of(table: Table, figure: Figure, piece: Piece) -> int:
    """The hands that a figure has, or that its weapon takes."""
    base = rules(table).usual_hands if piece is figure else piece.script.hands
    if "hands" in figure.profile.hooks or figure.boosts:
        return adjusted(table, figure, piece, "hands", base)
    return base


def has_hands_for(table: Table, figure: Figure, weapon: Piece) -> bool:
    """Whether it can take up a weapon as well as what it holds. Only heroes run short."""
    if not figure.is_hero:
        return True
    if "hands" in figure.profile.hooks or figure.boosts:
        needed = 0
        for held in (weapon, *figure.in_hand):
            needed += hands_of(table, figure, held)
        return needed <= hands_of(table, figure, figure)
    needed = weapon.script.hands
    for held in figure.in_hand:
        needed += held.script.hands
    return needed <= (table.caches.rules or rules(table)).usual_hands


def full_health(table: Table, figure: Figure) -> int:
    base = figure.base_health or (table.caches.rules or rules(table)).hero_health
    if table.health_may_change and ("full health" in figure.profile.hooks or figure.boosts):
        return adjusted(table, figure, figure, "full health", base) or 1
    return base


def trim_health(table: Table) -> None:
    """Where full health has dropped, health drops with it."""
    may_drop = table.health_may_change
    # One drop can bring another, where a bonus goes to the weakest.
    while may_drop:
        may_drop = False
        for figure in table.figures:
            if figure.health and figure.health > (full := full_health(table, figure)):
                figure.health, may_drop = full, True


def range_of(table: Table, figure: Figure, source: Piece) -> int:
    """How far a weapon reaches, or the attack of a figure or a status."""
    base = source.script.reach
    if base is None:
        base = source.script.values["range"](EffectContext(table, source, None, NO_EVENT))
    if "range" in figure.profile.hooks or figure.boosts:
        base += figure.boosts.get((figure, "range"), 0) if source is not figure else 0
        return adjusted(table, figure, source, "range", base)
    return base


def reload_time(table: Table, figure: Figure, weapon: Piece) -> int:
    if "reload" in figure.profile.hooks:
        return adjusted(table, figure, weapon, "reload", weapon.script.reload)
    return weapon.script.reload


def adjusted(table: Table, figure: Figure, piece: Piece, stat: str, value: int) -> int:
    """A stat of a figure or of one of its items: every `set`, and then the other changes."""
    key, under_way = (piece, stat), table.stats_under_way
    if under_way and key in under_way:
        return under_way[key]
    hooks = figure.profile.hooks.get(stat, ())
    for owner, hook in hooks if len(hooks) < 2 else sorted(hooks, key=_sets_first):
        amount = hook.constant
        if amount is None:
            under_way[key] = value if value > 0 else 0
            event = NO_EVENT if piece is figure else _holding(table, figure, piece)
            context = EffectContext(table, owner, figure, event)
            amount = hook.amount(context) if hook.amount and applies(hook, context, piece) else None
            del under_way[key]
        if amount is not None:
            way = hook.phrase.way
            value = amount if way == "set" else value + (amount if way == "raise" else -amount)
    if figure.boosts:
        value += figure.boosts.get(key, 0)
    if value > limits.NUMBER:
        raise PastLimit(f"`{stat}`", value, limits.NUMBER, piece.card.name)
    return value if value > 0 else 0


def _holding(table: Table, figure: Figure, piece: Piece) -> Event:
    """Lets `the weapon` and `attack is ...` speak of the item whose stat is wanted."""
    packet = table.book.packet(piece.script.deals, "attacks", piece.labels, table.settings)
    return Event(figure, piece, None, packet)


def _sets_first(entry: tuple[Piece, Hook]) -> bool:
    return bool(entry[1].phrase.way != "set")


def applies(hook: Hook, context: EffectContext, subject: Piece | None) -> bool:
    return (hook.matches is None or hook.matches(context, subject)) and (
        hook.condition is None or bool(hook.condition(context))
    )


def standing(table: Table, key: str) -> list[tuple[Hook, EffectContext]]:
    """The standing effects of a kind that concern no one figure, and that hold now."""
    found = []
    for piece, hook in table.hooks(key):
        context = EffectContext(table, piece, None, NO_EVENT)
        if applies(hook, context, None):
            found.append((hook, context))
    return found


def standing_on(
    table: Table, figure: Figure, key: str, subject: Piece
) -> list[tuple[Hook, EffectContext]]:
    """The same for those that concern a figure, or one of its items."""
    found = []
    for piece, hook in figure.profile.hooks.get(key, ()):
        context = EffectContext(table, piece, figure, NO_EVENT)
        if applies(hook, context, subject):
            found.append((hook, context))
    return found


def cannot(table: Table, figure: Figure, deed: str) -> bool:
    key = "cannot " + deed
    return key in figure.profile.hooks and bool(standing_on(table, figure, key, figure))


def cannot_attack(table: Table, figure: Figure, arm: Arm, target: Figure) -> bool:
    if hooks := figure.profile.hooks.get("cannot attack"):
        event = attack_event(table, figure, arm, target)
        for piece, hook in hooks:
            if applies(hook, EffectContext(table, piece, target, event), figure):
                return True
    return False


def attack_event(table: Table, attacker: Figure, arm: Arm, target: Figure) -> Event:
    event = Event(attacker, arm.weapon, arm.source, arm.packet)
    if "damage type" in attacker.profile.hooks:
        for piece, hook in attacker.profile.hooks["damage type"]:
            context = EffectContext(table, piece, target, event)
            if weapon_of(piece) in (None, arm.weapon) and applies(hook, context, attacker):
                retype(context, hook.phrase.damage_type)
    return event


def retype(context: EffectContext, written: str) -> None:
    if damage_type := context.damage_type(written):
        context.event.packet = packet_of_type(context.table, context.event, damage_type)


def packet_of_type(table: Table, attack: Event, damage_type: str | None) -> Packet:
    assert attack.source and attack.packet
    labels = labels_dealt_by(attack.source)
    return table.book.packet(damage_type, attack.packet.origin, labels, table.settings)


def rules(table: Table) -> Settings:
    """The settings as they stand."""
    if table.caches.rules:
        return table.caches.rules
    hooks = table.hooks("rule") if table.book.changes_rules else ()
    if not hooks:
        table.caches.keep_rules(table.settings)
        return table.settings
    key = (table.party, "rule")
    if key in table.stats_under_way:
        return table.settings
    settings = table.settings
    table.stats_under_way[key] = 0
    for piece, hook in hooks:
        context = EffectContext(table, piece, None, NO_EVENT)
        if applies(hook, context, None):
            assert hook.amount
            settings = table.book.with_rule(settings, hook.phrase.setting, hook.amount(context))
    del table.stats_under_way[key]
    return settings
