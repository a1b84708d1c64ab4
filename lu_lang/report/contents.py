"""All that a design report says, before it is laid out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lu_lang.analysis.dice.check_odds import CheckOdds
from lu_lang.analysis.dice.weights import Chances
from lu_lang.analysis.exploration.chances.prospects import Prospect
from lu_lang.compile.packs import Compilation
from lu_lang.compile.scope import Key
from lu_lang.diagnostics import Diagnostic
from lu_lang.model.base import Declared
from lu_lang.model.dice_checks import DiceCheck
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.report.card_facts import CardFacts
from lu_lang.report.games import Games
from lu_lang.report.links import Links
from lu_lang.report.stamp import Stamp

MOST_TRAITS = 60


class Graph(NamedTuple):
    title: str
    svg: str


class WrittenCard(NamedTuple):
    card: Declared
    fields: dict[str, list[str]]


@dataclass
class Contents:
    compilation: Compilation
    title: str
    stamp: Stamp
    links: Links
    findings: list[Diagnostic]
    missions: list[Mission]
    cards: list[WrittenCard]
    left_out: list[str]
    facts: dict[Key, CardFacts] = field(default_factory=dict)
    claims: list[tuple[str, str, bool | None, str]] = field(default_factory=list)
    """A claim's name, one sentence of it, whether that holds, and the truth."""
    graphs: list[Graph] = field(default_factory=list)
    quests: dict[str, dict[str, Prospect]] = field(default_factory=dict)
    """By quest, and then by mission."""
    arrivals: dict[str, dict[str, Chances]] = field(default_factory=dict)
    """The boss's turn, by mission and then by plan."""
    checks: list[tuple[DiceCheck, list[CheckOdds]]] = field(default_factory=list)
    games: Games = field(default_factory=Games)
    is_finished: bool = False

    @property
    def pack(self) -> Pack:
        return self.compilation.pack
