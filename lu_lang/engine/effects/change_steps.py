"""What the steps that change a number or a rule do."""

from collections.abc import Callable
from typing import cast

from lu_lang import limits
from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.effects.steps import compile_step
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.stats import read_stat, stat_holders, write_stat
from lu_lang.engine.rules.triggers import follow, moment
from lu_lang.engine.state.context import EffectContext, Run, Value
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.spelling import spell
from lu_lang.model.vocabulary import Track
from lu_lang.rules.boss_roll import BossRollChanges
from lu_lang.rules.exploration import clamp
from lu_lang.rules.past_limits import within


@compile_step.register
def _change(step: s.Change, formulas: Formulas) -> Run:
    amount, quantity, way = formulas.amount(step.amount), step.quantity, step.way
    what = f"`{spell(quantity)}`"

    def new(context: EffectContext, old: int, by: int) -> int:
        value = by if way == "set" else old + by if way == "raise" else old - by
        return within(limits.NUMBER, max(0, value), what, context.this.card.name)

    if isinstance(quantity, f.Variable):
        return lambda context: _change_variable(context, quantity.name, new, amount(context))
    if isinstance(quantity, f.TrackValue):
        track = formulas.book.pack.named(Track)[quantity.track]
        return lambda context: set_track(
            context, track, new(context, context.table.tracks[track.name], amount(context))
        )
    select = formulas.selectors.select(quantity.holder, step)

    def change_counter(context: EffectContext) -> None:
        name, by = cast(f.CounterOf, quantity).counter, amount(context)
        for piece in select(context):
            piece.own_counters()[name] = new(context, piece.counters.get(name, 0), by)
            context.table.watcher.changed(name, piece, piece.counters[name])

    def change_stat(context: EffectContext) -> None:
        table, stat, by = context.table, cast(f.StatOf, quantity).stat, amount(context)
        for holder in stat_holders(context, select, stat):
            arms = isinstance(holder, Figure) and stat == "reload"
            for piece in cast(Figure, holder).items if arms else (holder,):
                if stat != "reload" or piece.script.kind == "weapon":
                    value = new(context, read_stat(table, piece, stat), by)
                    write_stat(table, piece, stat, value, context.this)

    return change_counter if isinstance(quantity, f.CounterOf) else change_stat


def _change_variable(
    context: EffectContext, name: str, new: Callable[[EffectContext, int, int], int], by: int
) -> None:
    table = context.table
    if name == "darkness":
        value = table.room.darkness = clamp(
            new(context, table.darkness, by), table.settings.darkness_scale
        )
        table.revealed.clear()
    elif name == "turn":
        value = table.turn = new(context, table.turn, by)
    else:
        value = context.event.amount = new(context, context.event.amount, by)
    table.watcher.changed(name, None, value)


def set_track(context: EffectContext, track: Track, value: int) -> None:
    table = context.table
    if value == table.tracks[track.name]:
        return
    table.tracks[track.name] = value
    table.watcher.changed(track.name, None, value)
    if track.limit is not None and value >= track.limit:
        table.tracks[track.name] = track.start
        table.watcher.escalated(track.name, None)
        table.watcher.changed(track.name, None, track.start)
        moment(table, f"before {track.name} escalates")
        carry_out(table, follow, Piece(table.book.script(track), track.name), "escalation")
        moment(table, f"after {track.name} escalates")


def rule_value(step: s.SetRule, formulas: Formulas) -> Value:
    value = step.value
    return (lambda _: value) if isinstance(value, bool) else formulas.value(value)


@compile_step.register
def _set_rule(step: s.SetRule, formulas: Formulas) -> Run:
    value = rule_value(step, formulas)

    def run(context: EffectContext) -> None:
        table, wanted = context.table, value(context)
        table.settings = table.book.with_rule(table.settings, step.setting, wanted)
        table.caches.settings_changed()
        table.health_may_change |= step.setting == "hero health"
        table.watcher.changed(step.setting, None, wanted)

    return run


@compile_step.register(s.BossRollStep)
def _change_boss_roll(step: s.BossRollStep, formulas: Formulas) -> Run:
    amount = formulas.amount(step.amount) if isinstance(step, s.NudgeBossRoll) else lambda _: 0
    sign = -1 if isinstance(step, s.NudgeBossRoll) and step.way == "lower" else 1
    keeps = frozenset([step.keep] if isinstance(step, s.RollTwiceForBoss) else [])

    def run(context: EffectContext) -> None:
        table = context.table
        change = BossRollChanges(sign * amount(context), isinstance(step, s.RerollBoss), keeps)
        if step.lasts:
            table.lasting_boss_roll = table.lasting_boss_roll.plus(change)
        else:
            table.boss_roll = table.boss_roll.plus(change)

    return run
