"""What standing effects make of stats, permissions and rules."""

from typing import cast

from lu_lang.engine.hooks import NO_EVENT, Event, Hook, Scene
from lu_lang.engine.pieces import Figure, Piece
from lu_lang.engine.profiles import Arm
from lu_lang.engine.table import Table
from lu_lang.model.fields import fields_by_name
from lu_lang.model.items import Weapon
from lu_lang.model.settings import SWITCHES, Settings

MOST_ACTIONS = 100


def move_of(table: Table, figure: Figure) -> int:
    own = figure.script.values.get("move")
    base = own(Scene(table, figure, None, NO_EVENT)) if own else rules(table).usual_move
    return adjusted(table, figure, figure, "move", base)


def actions_of(table: Table, figure: Figure) -> int:
    return min(MOST_ACTIONS, adjusted(table, figure, figure, "actions", rules(table).usual_actions))


def hands_of(table: Table, figure: Figure, piece: Piece) -> int:
    """The hands that a figure has, or that its weapon takes."""
    base = rules(table).usual_hands if piece is figure else getattr(piece.card, "hands", 0)
    return adjusted(table, figure, piece, "hands", base)


def full_health(table: Table, figure: Figure) -> int:
    base = (figure.rolled_health or rules(table).hero_health) + figure.extra_health
    return adjusted(table, figure, figure, "full health", base) or 1


def range_of(table: Table, figure: Figure, source: Piece) -> int:
    """How far a weapon reaches, or the attack of a figure or a status."""
    if source.script.kind == "weapon":
        base = cast(Weapon, source.card).range
    else:
        own = source.script.values.get("range")
        base = own(Scene(table, source, None, NO_EVENT)) if own else 1
    if source is not figure and figure.boosts:
        base += figure.boosts.get((figure, "range"), 0)
    return adjusted(table, figure, source, "range", base)


def reload_time(table: Table, figure: Figure, weapon: Piece) -> int:
    return adjusted(table, figure, weapon, "reload", cast(Weapon, weapon.card).reload)


def adjusted(table: Table, figure: Figure, piece: Piece, stat: str, value: int) -> int:
    """A stat of a figure or of one of its items: every `set`, and then the other changes."""
    hooks = figure.profile.hooks.get(stat)
    if hooks:
        key = (piece, stat)
        if key in table.consulting:
            return table.consulting[key]
        event = NO_EVENT
        if piece is not figure:
            event = Event()
            event.attacker, event.weapon = figure, piece
            event.packet = table.book.packet(
                getattr(piece.card, "deals", None), "attacks", piece.labels, table
            )
        for owner, hook in hooks if len(hooks) == 1 else sorted(hooks, key=_sets_first):
            table.consulting[key] = max(0, value)
            scene = Scene(table, owner, figure, event)
            if applies(hook, scene, piece):
                assert hook.amount
                amount, way = hook.amount(scene), hook.phrase.way
                value = amount if way == "set" else value + (amount if way == "raise" else -amount)
        del table.consulting[key]
    if figure.boosts:
        value += figure.boosts.get((piece, stat), 0)
    return value if value > 0 else 0


def _sets_first(entry: tuple[Piece, Hook]) -> bool:
    return bool(entry[1].phrase.way != "set")


def applies(hook: Hook, scene: Scene, subject: Piece | None) -> bool:
    return (hook.matches is None or hook.matches(scene, subject)) and (
        hook.condition is None or bool(hook.condition(scene))
    )


def cannot(table: Table, figure: Figure, deed: str) -> bool:
    hooks = figure.profile.hooks.get("cannot " + deed)
    return hooks is not None and any(
        applies(hook, Scene(table, piece, figure, NO_EVENT), figure) for piece, hook in hooks
    )


def cannot_attack(table: Table, figure: Figure, arm: Arm, target: Figure) -> bool:
    hooks = figure.profile.hooks.get("cannot attack")
    if not hooks:
        return False
    event = attack_event(figure, arm)
    return any(applies(hook, Scene(table, piece, target, event), figure) for piece, hook in hooks)


def attack_event(attacker: Figure, arm: Arm) -> Event:
    event = Event()
    event.attacker, event.weapon = attacker, arm.weapon
    event.source, event.packet = arm.source, arm.packet
    return event


def rules(table: Table) -> Settings:
    """The settings as they stand."""
    if not table.book.bends_rules:
        return table.settings
    hooks = table.hooks("rule")
    key = (table.party, "rule")
    if not hooks or key in table.consulting:
        return table.settings
    settings = table.settings
    table.consulting[key] = 0
    for piece, hook in hooks:
        scene = Scene(table, piece, None, NO_EVENT)
        if applies(hook, scene, None):
            assert hook.amount
            settings = with_rule(settings, hook.phrase.setting, hook.amount(scene))
    del table.consulting[key]
    return settings


def with_rule(settings: Settings, setting: str, value: int) -> Settings:
    """A value that the setting can't take becomes the nearest that it can."""
    spec = fields_by_name(Settings)[setting]
    if setting in SWITCHES:
        value = bool(value)
    elif spec.bounds:
        low, high = spec.bounds
        value = max(low, value if high is None else min(high, value))
    return settings.model_copy(update={spec.attribute: value})
