"""Steps that stand in for what hangs on how a fight goes. No pack can write them."""

from typing import cast

from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.effects.steps import compile_step, compile_steps
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.context import EffectContext, Run
from lu_lang.engine.state.table import Table
from lu_lang.model.base import Declared
from lu_lang.model.footprints import ONLY_ITS_PARTS, Footprint
from lu_lang.model.steps import Operation


class OpenStep(Operation):
    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class EitherWay(OpenStep):
    """A branch whose condition isn't followed."""

    steps: tuple[Operation, ...]
    otherwise: tuple[Operation, ...] = ()


class AnythingGoes(OpenStep):
    """A step whose amount or target isn't followed."""


class Skirmish(OpenStep):
    """A trap's attack, in which any effect of a fight may go off."""


class CannotFollow(Exception):
    def __init__(self, card: Declared) -> None:
        self.card = card


class Undecided(Chance):
    """What the table's chance must be, for these steps."""

    def either_way(self) -> bool:
        raise NotImplementedError

    def skirmish(self, table: Table) -> None:
        raise NotImplementedError


@compile_step.register
def _either_way(step: EitherWay, formulas: Formulas) -> Run:
    then, otherwise = (
        compile_steps(steps, formulas)  # type: ignore[arg-type]  # They aren't all a pack's steps.
        for steps in (step.steps, step.otherwise)
    )

    def run(context: EffectContext) -> object:
        if cast(Undecided, context.table.chance).either_way():
            return then(context)
        # As with a `you may` that is declined, nothing is spent.
        return otherwise(context) if step.otherwise else False

    return run


@compile_step.register
def _anything_goes(step: AnythingGoes, formulas: Formulas) -> Run:
    def run(context: EffectContext) -> None:
        raise CannotFollow(context.this.card)

    return run


@compile_step.register
def _skirmish(step: Skirmish, formulas: Formulas) -> Run:
    return lambda context: cast(Undecided, context.table.chance).skirmish(context.table)
