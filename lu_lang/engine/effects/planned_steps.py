"""Steps that often wait for the players, as tasks of the agenda.

A hazard, a quest's success or a scene puts them on the game's own agenda, so a game that waits
there has nothing to play again. In a trigger or an action, the same code is carried out at once.
"""

from collections.abc import Sequence
from functools import singledispatch
from typing import cast

from lu_lang import limits
from lu_lang.engine.effects.card_steps import deck_card
from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.effects.steps import compile_step
from lu_lang.engine.rules import finds
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.triggers import take_steps
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import EffectContext, Run
from lu_lang.engine.state.decisions import Plan, Prompt, prompt_among
from lu_lang.engine.state.table import Table, TriggerLoop
from lu_lang.model import steps as s
from lu_lang.model.items import Item, Quest
from lu_lang.rules.past_limits import within


def plan_steps(steps: Sequence[s.Step], formulas: Formulas) -> Plan:
    plans = [plan_step(step, formulas) for step in steps]
    if len(plans) == 1:
        return plans[0]

    def plan_all(context: EffectContext) -> None:
        for plan in plans:
            context.table.then(take_steps, plan, context)

    return plan_all


@singledispatch
def plan_step(step: s.Operation, formulas: Formulas) -> Plan:
    run = compile_step(step, formulas)

    def plan(context: EffectContext) -> None:
        run(context)

    return plan


@compile_step.register(s.GainCard | s.Draw | s.Choice | s.FaceChallenge)
def _at_once(step: s.Operation, formulas: Formulas) -> Run:
    plan = plan_step(step, formulas)
    return lambda context: carry_out(context.table, take_steps, plan, context)


@plan_step.register
def _gain(step: s.GainCard, formulas: Formulas) -> Plan:
    card = cast(Item | Quest, deck_card(formulas.book.pack, "treasure", step.card))

    def plan(context: EffectContext) -> Prompt | None:
        context.table.fresh_cards += 1
        if context.table.fresh_cards > limits.COPIES:
            raise TriggerLoop([context.this.card.name])
        return finds.gain(context.table, card, context.me)

    return plan


@plan_step.register
def _draw(step: s.Draw, formulas: Formulas) -> Plan:
    count = formulas.amount(step.count)
    takers = formulas.selectors.figures(step.who, step) if step.who else lambda _: [None]

    def plan(context: EffectContext) -> None:
        cards = within(limits.DRAWS, count(context), "the number of draws", context.this.card.name)
        for taker in takers(context):
            if step.keep:
                context.table.then(finds.draw_and_keep, step, cards, context.this, taker)
            else:
                context.table.then(finds.draw, step.deck, cards, taker)

    return plan


@plan_step.register
def _choice(step: s.Choice, formulas: Formulas) -> Plan:
    plans = [plan_steps(alternative.steps, formulas) for alternative in step.alternatives]
    options = [Action("option", number=at, text=f"Option {at + 1}") for at in range(len(plans))]

    def take(table: Table, context: EffectContext, action: Action) -> Prompt | None:
        return plans[action.number](context)

    def plan(context: EffectContext) -> Prompt | None:
        table, me = context.table, context.me
        if step.at_random or (me and not me.is_hero):
            return plans[table.pick(len(plans))](context)
        prompt = prompt_among(
            "either", table, options.copy(), take, context, me, context.this, step
        )
        prompt.context = context
        return prompt

    return plan
