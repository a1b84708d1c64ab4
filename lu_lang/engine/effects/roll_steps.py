"""What the steps that change an attack do, and those that remember one."""

from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.effects.steps import compile_step
from lu_lang.engine.rules.attacks import explode, turn_dice
from lu_lang.engine.rules.rerolling import pick_rerolls
from lu_lang.engine.rules.standing import retype
from lu_lang.engine.state.context import EffectContext, Run
from lu_lang.engine.state.pieces import NO_MEMORY
from lu_lang.model import steps as s
from lu_lang.rules.attack import dice_of


@compile_step.register(s.RollModifier)
def _change_roll(step: s.RollModifier, formulas: Formulas) -> Run:
    part = formulas.part(step)

    def run(context: EffectContext) -> None:
        context.event.changes += (
            (part.fixed or part.settle(context, context.this.card.name), context),
        )

    return run


@compile_step.register
def _turn_dice(step: s.TurnDice, formulas: Formulas) -> Run:
    return lambda context: turn_dice(context.table, context.event, step.count, step.old, step.new)


@compile_step.register
def _explode(step: s.Explode, formulas: Formulas) -> Run:
    return lambda context: explode(context.table, context.event, step.symbol)


@compile_step.register
def _pick_rerolls(step: s.PickRerolls, formulas: Formulas) -> Run:
    return lambda context: pick_rerolls(context, step)


@compile_step.register
def _retype(step: s.Retype, formulas: Formulas) -> Run:
    return lambda context: retype(context, step.damage_type)


@compile_step.register
def _remember_blow(step: s.RememberBlow, formulas: Formulas) -> Run:
    def run(context: EffectContext) -> None:
        this, event, old = context.this, context.event, context.this.memory
        dice = (event.roll and dice_of(event.roll)) or old.dice
        damage_type = (event.packet and event.packet.damage_type) or old.damage_type
        this.memory = old._replace(dice=dice, damage_type=damage_type)
        if this.memory != old:
            context.table.watcher.remembered(this, [it for it in (dice, damage_type) if it])

    return run


@compile_step.register
def _remember_figure(step: s.RememberFigure, formulas: Formulas) -> Run:
    figures = formulas.selectors.figures(step.who, step)

    def run(context: EffectContext) -> None:
        for figure in figures(context)[:1]:
            context.this.memory = context.this.memory._replace(figure=figure.id)
            context.table.watcher.remembered(context.this, [figure])

    return run


@compile_step.register
def _forget(step: s.Forget, formulas: Formulas) -> Run:
    def run(context: EffectContext) -> None:
        context.this.memory = NO_MEMORY
        context.table.watcher.remembered(context.this, [])

    return run
