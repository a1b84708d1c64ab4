"""Statuses, and when they run out."""

from typing import cast

from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.gear import refresh
from lu_lang.engine.rules.triggers import begin, finish, fire, follow
from lu_lang.engine.state.hooks import Script
from lu_lang.engine.state.pieces import HeldStatus, Piece
from lu_lang.engine.state.table import Table
from lu_lang.model.figures import Status


def give_status(
    table: Table, script: Script, bearer: Piece, period: str | None, count: int
) -> None:
    """A repeat refreshes the duration, and stacks only if the status has a limit."""
    figure = bearer.holder
    if figure is None or figure.gone or bearer.gone or count <= 0:
        return
    verb = "gain " + script.card.name
    is_heeded = script.card.name in table.book.heeded_statuses
    if (
        is_heeded
        and not status_on(bearer, script)
        and (not begin(figure, verb, bearer, table) or figure.gone)
    ):
        return
    status = status_on(bearer, script)
    is_new = status is None
    if status is None:
        status = table.maker.make(HeldStatus, script, bearer)
        status.holder = figure
        bearer.statuses += (status,)
        table.statuses.append(status)
    if status.until != "game":
        status.until = {"game": "game", "turn": "turns"}.get(
            period or "", "fight" if table.round else "turn"
        )
        status.rounds = count if period == "round" else 0
        status.turns = count
        status.seen = figure.activations
    if is_new:
        refresh(table, bearer, status)
        table.watcher.gained(bearer, status)
        if is_heeded:
            finish(figure, verb, bearer, table)
    if limit := cast(Status, script.card).limit:
        _stack(table, status, min(limit, status.count + (not is_new)), limit)


def _stack(table: Table, status: HeldStatus, count: int, limit: int) -> None:
    if count > status.count:
        status.count = count
        table.watcher.changed(status.name, status.host, count)
    if count == limit and not status.gone:
        table.watcher.escalated(status.name, status.host)
        carry_out(table, follow, status, "escalation")


def status_on(bearer: Piece, script: Script) -> HeldStatus | None:
    for status in bearer.statuses:
        if status.script is script:
            return status
    return None


def remove_status(table: Table, status: HeldStatus) -> None:
    bearer, figure = status.host, status.holder
    verb = "lose " + status.card.name
    if status.gone or figure is None:
        return
    last_words = None
    if status.name in table.book.heeded_statuses:
        if not begin(figure, verb, bearer, table) or status.gone:
            return
        last_words = figure.profile.hooks.get("after " + verb)
    status.gone = True
    bearer.statuses = tuple([it for it in bearer.statuses if it is not status])
    refresh(table, bearer, status)
    table.watcher.discarded(status, bearer)
    if last_words and not figure.down:
        fire(table, last_words, bearer, bearer)


def run_out(table: Table, period: str) -> None:
    """Removes the statuses that end with this `round`, `fight` or `turn`."""
    if not table.statuses:
        return
    in_play, ending = [], []
    for status in table.statuses:
        if not status.gone and status.holder and not status.holder.gone:
            in_play.append(status)
            if _ends(status, period):
                ending.append(status)
    table.statuses = in_play
    for status in ending:
        # It lasts through this ending, so it still answers it.
        if hooks := status.script.of_table:
            key = f"after a {period} ends"
            fire(table, [(status, hook) for hook in hooks if hook.key == key], None, None)
        remove_status(table, status)


def _ends(status: HeldStatus, period: str) -> bool:
    if period == "round":
        assert status.holder
        if not status.rounds or status.holder.activations == status.seen:
            return False
        status.seen = status.holder.activations
        status.rounds -= 1
        return status.rounds == 0
    if period == "turn" and status.until == "turns":
        status.turns -= 1
        return status.turns <= 0
    return status.until in (period, "fight")
