"""`compile_step`, and what the steps on figures and those that govern others do."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import cast

from lu_lang import limits
from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.effects.selectors import picked_among
from lu_lang.engine.rules.attacks import attack, ready_arm
from lu_lang.engine.rules.fights import arrive, call_off
from lu_lang.engine.rules.flow import ask
from lu_lang.engine.rules.health import banish, damage, fall, heal
from lu_lang.engine.rules.movement import move_by_effect, shove, swap
from lu_lang.engine.rules.presence import summon
from lu_lang.engine.rules.standing import cannot_attack
from lu_lang.engine.rules.statuses import give_status, remove_status, status_on
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import EffectContext, Event, Run, Value
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.profiles import Arm, labels_dealt_by, weapon_of
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.aspects import DAMAGE
from lu_lang.model.base import construct
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Monster, Status
from lu_lang.model.footprints import footprint_of
from lu_lang.model.sorts import rolls_dice
from lu_lang.rules.attack import Roll, questions
from lu_lang.rules.damage import Origin
from lu_lang.rules.past_limits import within

YES, NO = Action("option", number=0, text="Yes"), Action("option", number=1, text="No")


def compile_steps(steps: Sequence[s.Step], formulas: Formulas) -> Run:
    runs = [compile_step(step, formulas) for step in steps]
    if len(runs) == 1:
        return runs[0]

    def run_all(context: EffectContext) -> None:
        for run in runs:
            run(context)

    return run_all


@singledispatch
def compile_step(step: s.Operation, formulas: Formulas) -> Run:
    raise AssertionError(f"No way to take {step!r}")


def count_of(count: f.Expression | None, formulas: Formulas) -> Value:
    return formulas.amount(count) if count else lambda _: 1


def _on_each(
    step: s.Operation, who: f.Who, formulas: Formulas, amount: f.Expression | None
) -> Callable[[Callable[[EffectContext, Figure, int], object]], Run]:
    """For a step that does something to some figures, with one roll for them all."""
    figures, value = formulas.selectors.figures(who, step), count_of(amount, formulas)

    def wrap(do: Callable[[EffectContext, Figure, int], object]) -> Run:
        def run(context: EffectContext) -> None:
            if found := figures(context):
                number = value(context)
                for figure in found:
                    if not figure.gone:
                        do(context, figure, number)

        return run

    return wrap


@compile_step.register
def _nothing(step: s.Nothing, formulas: Formulas) -> Run:
    return lambda _: None


@compile_step.register
def _branch(step: s.Branch, formulas: Formulas) -> Run:
    holds = formulas.value(step.condition)
    then, otherwise = compile_steps(step.steps, formulas), compile_steps(step.otherwise, formulas)
    return lambda context: then(context) if holds(context) else otherwise(context)


@compile_step.register
def _for_each(step: s.ForEach, formulas: Formulas) -> Run:
    select, steps = formulas.selectors.select(step.group, step), compile_steps(step.steps, formulas)

    def run(context: EffectContext) -> None:
        for member in select(context):
            if not member.gone:
                context.table.count_work()
                steps(context.about(member))

    return run


@compile_step.register
def _optional(step: s.Optional, formulas: Formulas) -> Run:
    steps, can_pay = compile_steps(step.steps, formulas), payable(step.steps, formulas)

    def run(context: EffectContext) -> bool:
        if can_pay and not can_pay(context):
            return False
        if context.me is None or context.me.is_hero:
            question = Decision("may", lambda: (YES, NO), context.me, context.this, step, context)
            if ask(context.table, question) == NO:
                return False
        steps(context)
        return True

    return run


def payable(steps: Sequence[s.Step], formulas: Formulas) -> Value | None:
    """Whether the price that some steps start with can be paid. None if they have none."""
    if not isinstance(step := steps[0], s.Spend):
        return None
    held, least = formulas.value(step.quantity), step.amount + isinstance(step.quantity, f.StatOf)
    return lambda context: held(context) >= least


@compile_step.register
def _spend(step: s.Spend, formulas: Formulas) -> Run:
    can_pay, steps = payable([step], formulas), compile_steps([step.payment, *step.steps], formulas)
    assert can_pay
    return lambda context: bool(can_pay(context)) and steps(context)


@compile_step.register
def _deal(step: s.Deal, formulas: Formulas) -> Run:
    keeps_type = not step.damage_type and footprint_of(step.amount).reads_any(DAMAGE)
    roll_of = _roll_behind(step.amount, formulas)

    @_on_each(step, step.who, formulas, step.amount)
    def run(context: EffectContext, figure: Figure, amount: int) -> None:
        passed_on = context.event.packet if keeps_type else None
        damage_type = passed_on.damage_type if passed_on else step.damage_type
        cause = cause_of(context, damage_type, figure)
        cause.roll = context.event.roll if keeps_type else roll_of(context)
        damage(context.table, figure, amount, cause)

    return run


def _roll_behind(
    amount: f.Expression, formulas: Formulas
) -> Callable[[EffectContext], Roll | None]:
    """The dice of an amount, for cards that remember them. Not where other dice decide them."""
    if not rolls_dice(amount) or rolls_dice(
        tuple(questions(construct(s.AddToRoll, {"amount": amount})))
    ):
        return lambda _: None
    part, pools = formulas.attack(amount), formulas.book.pools
    return lambda context: pools[(part.fixed or part.settle(context, context.this.card.name),)].roll


def cause_of(context: EffectContext, damage_type: str | None, target: Figure) -> Event:
    """The damage that a card deals to a figure with no attack roll."""
    this, table = context.this, context.table
    origin: Origin = "attacks" if context.me else None
    if this.script.kind in ("room", "trait"):
        origin = "rooms"
    if damage_type == f.REMEMBERED:
        damage_type = this.memory.damage_type
    packet = table.book.packet(damage_type, origin, labels_dealt_by(this), table.settings)
    return Event(None if context.me is target else context.me, weapon_of(this), this, packet)


@compile_step.register
def _make_attack(step: s.MakeAttack, formulas: Formulas) -> Run:
    dice = step.dice
    part = dice and formulas.attack(dice.amount)
    looks_back = dice and any(map(_is_of_event, phrases(dice.amount)))

    @_on_each(step, step.who, formulas, None)
    def run(context: EffectContext, target: Figure, _: int) -> None:
        table, me = context.table, context.me
        if me is None or target.down:
            return
        if dice and part:
            packet = cause_of(context, dice.damage_type, target).packet
            assert packet
            name = context.this.card.name
            known = part.as_it_stands(context.about(target), name) if looks_back else part
            own = Arm(context.this, known, packet, me.profile.modifiers_for(None))
            own.weapon = own.grip = None
            if not cannot_attack(table, me, own, target):
                attack(table, me, own, target)
        else:
            gap = table.board.apart[me.hex][target.hex]
            if arm := ready_arm(table, me, target, gap, weapon_of(context.this)):
                attack(table, me, arm, target)

    return run


def _is_of_event(term: object) -> bool:
    """It speaks of what set the attack off, and not of the new attack."""
    if isinstance(term, f.Variable):
        return term.name in ("damage", "healing", "number of dice")
    return isinstance(term, f.RecalledDice)


@compile_step.register
def _order_attack(step: s.OrderAttack, formulas: Formulas) -> Run:
    group, selectors = step.whom if isinstance(step.whom, f.Group) else None, formulas.selectors
    prey = selectors.members(group) if group else selectors.select(step.whom)

    @_on_each(step, step.who, formulas, None)
    def run(context: EffectContext, figure: Figure, _: int) -> None:
        table = context.table

        def arm_for(it: Piece) -> Arm | None:
            if not isinstance(it, Figure) or it is figure or it.down or figure.down:
                return None
            return ready_arm(table, figure, it, table.board.apart[figure.hex][it.hex])

        found: Sequence[Piece] = [*filter(arm_for, prey(context))]
        if group:
            found = picked_among(
                EffectContext(table, figure, None, context.event), group, found, step
            )
        for target in found:
            if (arm := arm_for(target)) and isinstance(target, Figure):
                attack(table, figure, arm, target)

    return run


@compile_step.register
def _redirect(step: s.Redirect, formulas: Formulas) -> Run:
    takers = formulas.selectors.figures(step.who, step)

    def run(context: EffectContext) -> None:
        """With nobody to take it, it stays where it was."""
        standing = [it for it in takers(context) if not it.down]
        context.event.taker = standing[0] if standing else cast(Figure, context.target)

    return run


@compile_step.register
def _end_fight(step: s.EndFight, formulas: Formulas) -> Run:
    def run(context: EffectContext) -> None:
        context.table.has_forfeited |= step.forfeits and not context.table.boss
        call_off(context.table)

    return run


@compile_step.register
def _forfeit(step: s.Forfeit, formulas: Formulas) -> Run:
    def run(context: EffectContext) -> None:
        context.table.has_forfeited = True

    return run


@compile_step.register
def _heal(step: s.Heal, formulas: Formulas) -> Run:
    each = _on_each(step, step.who, formulas, step.amount)
    return each(lambda context, figure, amount: heal(context.table, figure, amount))


@compile_step.register
def _defeat(step: s.Defeat, formulas: Formulas) -> Run:
    each = _on_each(step, step.who, formulas, None)
    return each(lambda context, figure, _: fall(context.table, figure, context.this))


@compile_step.register
def _banish(step: s.Banish, formulas: Formulas) -> Run:
    each = _on_each(step, step.who, formulas, None)
    return each(lambda context, figure, _: banish(context.table, figure))


@compile_step.register
def _shove(step: s.ShoveFigure, formulas: Formulas) -> Run:
    @_on_each(step, step.who, formulas, step.hexes)
    def run(context: EffectContext, figure: Figure, hexes: int) -> None:
        if context.me:
            shove(context.table, figure, context.me, step.way, hexes)

    return run


@compile_step.register
def _move(step: s.MoveFigure, formulas: Formulas) -> Run:
    goals = formulas.selectors.select(step.goal, step)

    @_on_each(step, step.who, formulas, step.hexes)
    def run(context: EffectContext, figure: Figure, hexes: int) -> None:
        found = [it.holder for it in goals(context) if it.holder and it.holder is not figure]
        if found and not figure.down:
            move_by_effect(
                context.table, figure, step.heading, found, hexes if step.hexes else None
            )

    return run


@compile_step.register
def _swap(step: s.SwapPlaces, formulas: Formulas) -> Run:
    ones, others = (formulas.selectors.figures(who, step) for who in (step.who, step.other))

    def run(context: EffectContext) -> None:
        if (one := ones(context)) and (other := others(context)):
            swap(context.table, one[0], other[0])

    return run


@compile_step.register
def _activate_again(step: s.ActivateAgain, formulas: Formulas) -> Run:
    @_on_each(step, step.who, formulas, None)
    def run(context: EffectContext, figure: Figure, _: int) -> None:
        if context.table.monsters:
            context.table.extra_activations.append((figure, context.this))

    return run


@compile_step.register
def _summon(step: s.Summon, formulas: Formulas) -> Run:
    card, count = formulas.book.pack.named(Monster)[step.figure], count_of(step.count, formulas)

    def run(context: EffectContext) -> None:
        table = context.table
        weapon = weapon_of(context.this) if step.armed else None
        for _ in range(min(count(context), len(table.occupants))):
            figure = summon(table, table.book.script(card), context.me, weapon)
            if figure is None:
                return
            figure.stays = step.stays
            arrive(table, figure)

    return run


@compile_step.register
def _give_status(step: s.GiveStatus, formulas: Formulas) -> Run:
    card = formulas.book.pack.named(Status)[step.status]
    select = formulas.selectors.select(step.who, step)
    period = step.duration.period if step.duration else None
    count = count_of(step.duration.count if step.duration else None, formulas)
    times = count_of(step.count, formulas)

    def run(context: EffectContext) -> None:
        if bearers := select(context):
            script, length = context.table.book.script(card), count(context)
            stacks, giver = min(times(context), card.limit or 1), context.this.card.name
            for _ in range(within(limits.STACKS_GIVEN, stacks, "the number of stacks", giver)):
                for bearer in bearers:
                    give_status(context.table, script, _bearer(bearer), period, length)

    return run


@compile_step.register
def _remove_status(step: s.RemoveStatus, formulas: Formulas) -> Run:
    card = formulas.book.pack.named(Status)[step.status]
    select = formulas.selectors.select(step.who, step)

    def run(context: EffectContext) -> None:
        for bearer in select(context):
            if status := status_on(_bearer(bearer), context.table.book.script(card)):
                remove_status(context.table, status)

    return run


@compile_step.register
def _clear_statuses(step: s.ClearStatuses, formulas: Formulas) -> Run:
    select, labels = formulas.selectors.select(step.who, step), frozenset(step.labels)

    def run(context: EffectContext) -> None:
        for bearer in select(context):
            for status in _bearer(bearer).statuses:
                if labels <= status.labels:
                    remove_status(context.table, status)

    return run


def _bearer(piece: Piece) -> Piece:
    """`this` on an attachment or a status means what it is on."""
    return piece.host if piece.host and piece.script.kind != "weapon" else piece
