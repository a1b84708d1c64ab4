"""A party's plan for how dark to go: `stay at 8 until turn 7, then dive`."""

from typing import Annotated, Literal

from annotated_types import Interval

from lu_lang import limits
from lu_lang.model.base import Form, Phrase

TurnNumber = Annotated[int, Interval(ge=1, le=limits.TURNS)]


class Stay(Phrase):
    """The party first heads there at its usual pace."""

    says = "stay at {darkness}[ until turn {turn}]"
    type: Literal["stay"] = "stay"
    darkness: int
    turn: TurnNumber | None = None


class Slope(Phrase):
    says = "{way}[ to {darkness}][ by {pace}][ until turn {turn}]"
    type: Literal["slope"] = "slope"
    way: Literal["dive", "climb"]
    darkness: int | None = None
    pace: Annotated[int, Interval(ge=1)] | None = None
    turn: TurnNumber | None = None


class Plan(Phrase):
    says = "{legs:, then }"
    type: Literal["plan"] = "plan"
    legs: tuple[Stay | Slope, ...]


PlanText = Annotated[Plan, Form("plan", "a plan", "stay at 8 until turn 7, then dive", True)]
