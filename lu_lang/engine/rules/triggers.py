"""Runs triggers."""

from collections.abc import Sequence

from lu_lang.engine.state.context import NO_EVENT, EffectContext, Event
from lu_lang.engine.state.decisions import Plan, Prompt
from lu_lang.engine.state.hooks import Hook
from lu_lang.engine.state.pieces import Figure, Piece, SpentKey
from lu_lang.engine.state.table import Table


def fire(
    table: Table,
    hooks: Sequence[tuple[Piece, Hook]],
    subject: Piece | None,
    target: Piece | None,
    event: Event = NO_EVENT,
) -> bool:
    """Runs those that apply. Gives True if one of them replaces or redirects the event."""
    for entry in hooks:
        piece, hook = entry
        if not hook.last_words and (piece.gone or (piece.holder and piece.holder.down)):
            continue
        if hook.periods and is_spent(table, piece, hook, target):
            continue
        if hook.is_alone and entry in table.running:
            continue
        context = EffectContext(table, piece, target, event)
        if hook.matches and not hook.matches(context, subject):
            continue
        if hook.condition and not hook.condition(context):
            continue
        if hook.is_told:
            table.watcher.triggered(piece, hook.phrase)
        if run_hook(hook, context) and (hook.replaces or event.taker):
            return True
    return False


def begin(figure: Figure, verb: str, subject: Piece, table: Table, event: Event = NO_EVENT) -> bool:
    """The `before` and `instead of` triggers of an event. Gives True if the event goes ahead."""
    before, instead, _ = _KEYS[verb]
    hooks = figure.profile.hooks
    if before in hooks:
        fire(table, hooks[before], subject, subject, event)
        hooks = figure.profile.hooks
    return instead not in hooks or not fire(table, hooks[instead], subject, subject, event)


def redirect(
    table: Table, hooks: Sequence[tuple[Piece, Hook]], subject: Figure, target: Figure, event: Event
) -> Figure | None:
    """The triggers that can redirect an event. Gives who takes it, or None if it is replaced."""
    is_over = fire(table, hooks, subject, target, event)
    taker, event.taker = event.taker, None
    if taker is None:
        return None if is_over else target
    if taker is not target:
        table.watcher.redirected(target, taker)
    return taker


def finish(
    figure: Figure, verb: str, subject: Piece, table: Table, event: Event = NO_EVENT
) -> None:
    after, hooks = _KEYS[verb][2], figure.profile.hooks
    if after in hooks:
        fire(table, hooks[after], subject, subject, event)


class _Keys(dict[str, tuple[str, str, str]]):
    """What the triggers on a verb are filed under."""

    def __missing__(self, verb: str) -> tuple[str, str, str]:
        keys = self[verb] = f"before {verb}", f"instead of {verb}", f"after {verb}"
        return keys


_KEYS = _Keys()


def handled(table: Table, figure: Figure | None, verb: str, card: Piece) -> None:
    """The triggers after a figure uses or finds a card."""
    if figure and table.book.heeds_cards and (hooks := figure.profile.hooks.get(_KEYS[verb][2])):
        fire(table, hooks, figure, card)


def moment(table: Table, key: str) -> None:
    if hooks := (table.caches.table_hooks or table.caches.index_table_hooks()).get(key):
        fire(table, hooks, None, None)


def follow(table: Table, piece: Piece, field: str) -> None:
    """Plans the steps of a field such as `hazard`, `success` or `escalation`."""
    if steps := piece.script.steps.get(field):
        table.watcher.triggered(piece, piece.script.written[field])
        table.start_running(piece, _STEPS)
        table.then(take_steps, steps, EffectContext(table, piece, None, NO_EVENT))
        table.then(_end_steps)


_STEPS = Hook("steps", None)


def take_steps(table: Table, plan: Plan, context: EffectContext) -> Prompt | None:
    return plan(context)


def _end_steps(table: Table) -> None:
    table.running.pop()


def _limit(hook: Hook, period: str, target: Piece | None) -> SpentKey:
    if period == "target":
        return hook.serial, "game", target.id if target else None
    return hook.serial, period, None


def is_spent(table: Table, piece: Piece, hook: Hook, target: Piece | None = None) -> bool:
    for period in hook.periods:
        limit = _limit(hook, period, target)
        if piece.spent.get(limit) == table.clock[limit[1]]:
            return True
    return False


def run_hook(hook: Hook, context: EffectContext) -> bool:
    """Gives False if the players declined it."""
    table, piece = context.table, context.this
    table.start_running(piece, hook)
    if hook.periods:
        limits = [_limit(hook, period, context.target) for period in hook.periods]
        piece.spent = {**piece.spent, **{it: table.clock[it[1]] for it in limits}}
    try:
        assert hook.run
        taken = hook.run(context) is not False
    finally:
        table.running.pop()
    if not taken and hook.periods:
        piece.spent = {key: at for key, at in piece.spent.items() if key not in limits}
    return taken
