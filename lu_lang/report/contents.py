"""All that a design report says, before it is laid out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lu_lang.analysis.dice.check_odds import CheckOdds
from lu_lang.analysis.dice.weights import Chances
from lu_lang.analysis.exploration.explorer import Answer
from lu_lang.diagnostics import Diagnostic
from lu_lang.model.base import Declared
from lu_lang.model.dice_checks import DiceCheck
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.playtest.results import Study
from lu_lang.playtest.scenes import SceneSimulation

MOST_TRAITS = 60


class Graph(NamedTuple):
    title: str
    svg: str


class WrittenCard(NamedTuple):
    card: Declared
    fields: dict[str, list[str]]


@dataclass
class Contents:
    pack: Pack
    title: str
    findings: list[Diagnostic]
    files: dict[str, str]
    """A name for each finding's file that tells nothing of the designer's own folders."""
    missions: list[Mission]
    cards: list[WrittenCard] = field(default_factory=list)
    claims: list[tuple[str, str, bool | None, str]] = field(default_factory=list)
    """A claim's name, one sentence of it, whether that holds, and the truth."""
    graphs: list[Graph] = field(default_factory=list)
    quests: dict[str, dict[str, Answer]] = field(default_factory=dict)
    """By quest, and then by mission."""
    arrivals: dict[str, dict[str, Chances]] = field(default_factory=dict)
    """The boss's turn, by mission and then by plan."""
    checks: list[tuple[DiceCheck, list[CheckOdds]]] = field(default_factory=list)
    studies: dict[str, Study] = field(default_factory=dict)
    scenes: list[SceneSimulation] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
