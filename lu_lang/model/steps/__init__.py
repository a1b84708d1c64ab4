"""Steps: the things that an effect can do.

The steps that hold other steps are here. The rest have a file for each family, whose names this
package passes on, so that a new step touches only its own file.
"""

# ruff: noqa: F403, F405
from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from lu_lang.model import aspects as a
from lu_lang.model.base import Binds, Declared, Fault
from lu_lang.model.footprints import ONLY_ITS_PARTS, Footprint, Played, reading
from lu_lang.model.formulas import Group, Truth
from lu_lang.model.sorts import misuse_of_target
from lu_lang.model.steps.cards import *
from lu_lang.model.steps.changes import *
from lu_lang.model.steps.fighting import *
from lu_lang.model.steps.operation import Operation as Operation
from lu_lang.model.steps.plots import *
from lu_lang.model.steps.rolls import *
from lu_lang.model.steps.standing import *


class Nothing(Operation):
    says = "do nothing"
    type: Literal["nothing"] = "nothing"

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Branch(Operation):
    says = "if {condition}: {steps:steps}[; otherwise: {otherwise:steps}]"
    type: Literal["branch"] = "branch"
    condition: Truth
    steps: tuple[Step, ...]
    otherwise: tuple[Step, ...] = ()

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class ForEach(Operation):
    """Each member in turn is the target."""

    says = "for each {group:each}: {steps:steps}"
    type: Literal["for_each"] = "for_each"
    group: Annotated[Group, Binds(frozenset({"target"}))]
    steps: tuple[Step, ...]

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        return misuse_of_target(self.group, self.steps, supplied)

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Optional(Operation):
    says = "you may {steps:steps}"
    type: Literal["optional"] = "optional"
    steps: tuple[Step, ...]

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHOICE)


class Alternative(Played):
    says = "({steps:steps})"
    type: Literal["alternative"] = "alternative"
    steps: tuple[Step, ...]

    def footprint(self, this: Declared | None) -> Footprint:
        return ONLY_ITS_PARTS


class Choice(Operation):
    says = "either {alternatives: or }"
    type: Literal["choice"] = "choice"
    alternatives: tuple[Alternative, ...]

    def footprint(self, this: Declared | None) -> Footprint:
        return reading(a.CHOICE)


Step = Annotated[
    Nothing
    | Branch
    | ForEach
    | Optional
    | Choice
    | FightStep
    | ChangeStep
    | RollStep
    | CardStep
    | PlotStep
    | StandingStep,
    Field(discriminator="type"),
]
