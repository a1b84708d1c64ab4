"""Two versions of a pack, compared, as plain data. `dataclasses.asdict` gives the JSON."""

from dataclasses import dataclass, field
from typing import Literal

from lu_lang.diagnostics import Severity
from lu_lang.model.playtests import BotName
from lu_lang.playtest.statistics import Difference, Rate


@dataclass(frozen=True)
class FieldChange:
    """Each side is the field's line or its bullets, as written. None where it isn't given."""

    field: str
    old: list[str] | None
    new: list[str] | None
    default: str | None = None
    """What holds on the side that doesn't give it."""


@dataclass(frozen=True)
class CardChange:
    kind: str
    name: str
    change: Literal["added", "removed", "changed", "renamed"]
    fields: list[FieldChange]
    old_name: str | None = None


@dataclass(frozen=True)
class FindingChange:
    change: Literal["new", "gone"]
    severity: Severity
    code: str
    declaration: str
    message: str


@dataclass(frozen=True)
class VerdictChange:
    """A quest's verdict in some missions, or a claim's."""

    subject: str
    question: str
    missions: list[str]
    old: str
    new: str
    reason: str


@dataclass(frozen=True)
class Quantity:
    """An exact figure has the same two ends."""

    low: float
    high: float
    text: str


@dataclass(frozen=True)
class OddsChange:
    subject: str
    measure: str
    old: Quantity
    new: Quantity


@dataclass(frozen=True)
class WinRateChange:
    mission: str | None
    """None for all the missions together."""
    old: Rate
    new: Rate
    flipped: int
    """The games that one version won and the other didn't."""
    difference: Difference
    kind: Literal["mission", "scene"] = "mission"


@dataclass(frozen=True)
class Comparison:
    old: str
    new: str
    cards: list[CardChange] = field(default_factory=list)
    findings: list[FindingChange] = field(default_factory=list)
    verdicts: list[VerdictChange] = field(default_factory=list)
    odds: list[OddsChange] = field(default_factory=list)
    win_rates: list[WinRateChange] = field(default_factory=list)
    games: int = 0
    """The most that one mission had, in each version."""
    seed: int = 0
    bot: BotName = "sensible"
    left_out: list[str] = field(default_factory=list)
    """What wasn't compared and why, in sentences."""
