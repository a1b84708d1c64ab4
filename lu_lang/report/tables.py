"""The report's coloured tables."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from lu_lang.analysis.dice.check_odds import CheckOdds
from lu_lang.analysis.exploration.explorer import Answer
from lu_lang.graphs.style import darkness_colour
from lu_lang.model.base import construct
from lu_lang.model.dice_checks import DiceCheck
from lu_lang.model.figures import Encounter
from lu_lang.model.formulas import SAME_AS_ROOM
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.report.contents import MOST_TRAITS
from lu_lang.rules import exploration as rules
from lu_lang.terminal.dice_check_odds import fixed_dice, measures_of
from lu_lang.wording.palette import blend, ink_on


class Cell(NamedTuple):
    text: str
    colour: str = ""
    note: str = ""

    @property
    def ink(self) -> str:
        return ink_on(self.colour)


class Grid(NamedTuple):
    corner: str
    heads: list[Cell]
    rows: dict[str, list[Cell]]
    totals: dict[str, list[Cell]] = {}  # noqa: RUF012


def coverage(pack: Pack, missions: Sequence[Mission]) -> Grid | None:
    """How many cards can be drawn at each Darkness. Of several missions, it takes no one's deck."""
    plain = construct(Mission, {**pack.settings.__dict__, "name": ""})
    mission = missions[0] if len(missions) == 1 else plain
    of_boss, scale = rules.boss_traits(pack, mission), mission.darkness_scale
    encounters = rules.deck_cards(pack, mission, Encounter)
    treasures = rules.treasure_cards(pack, mission)
    if not (encounters or treasures):
        return None

    def counts(
        cards: Sequence[Encounter | Item | Quest], room: frozenset[str] = frozenset()
    ) -> list[int]:
        found: Counter[int] = Counter()
        for card in cards:
            reach = rules.drawn_at(card, room, of_boss, mission)
            found.update({at: card.copies for at in scale.numbers() if at in reach})
        return [found[darkness] for darkness in scale.numbers()]

    bearers: dict[str, list[Encounter]] = defaultdict(list)
    for card in encounters:
        for trait in rules.actual_traits(card.traits, of_boss):
            bearers[trait].append(card)
    mimics = [card for card in encounters if SAME_AS_ROOM in card.traits]
    by_trait = {
        name: counts(list({it.name: it for it in (*bearers[name], *mimics)}.values()), room)
        for name, room in ((it.name, frozenset({it.name})) for it in pack.traits[:MOST_TRAITS])
    }
    totals = {"Any encounter": counts(encounters), "Any treasure": counts(treasures)}
    return Grid(
        "Darkness",
        [Cell(str(at), darkness_colour(at, scale)) for at in scale.numbers()],
        _heat(by_trait, "#0a5a94"),
        _heat(totals, "#46536b"),
    )


def _heat(rows: dict[str, list[int]], full: str) -> dict[str, list[Cell]]:
    most = max([1, *(count for row in rows.values() for count in row)])
    return {
        name: [Cell(str(n), blend("#f1f6fb", full, n / most) if n else "#fbd9c4") for n in row]
        for name, row in rows.items()
    }


def quest_grid(answers: dict[str, dict[str, Answer]], missions: Sequence[Mission]) -> Grid | None:
    if not any(answers.values()):
        return None
    latest = max(len(it.witness) for row in answers.values() for it in row.values()) or 1

    def cell(answer: Answer | None) -> Cell:
        if answer is None:
            return Cell("–", "#ffffff", "It isn't in this mission.")
        if answer.verdict == "possible":
            turns = len(answer.witness)
            text = str(answer.earliest_turn or f"≤{turns}")
            return Cell(text, blend("#eef8f4", "#8fd3bc", turns / latest))
        return Cell("no", "#b54708") if answer.verdict == "impossible" else Cell("?", "#ffe9a3")

    rows = {quest: [cell(row.get(it.name)) for it in missions] for quest, row in answers.items()}
    return Grid("Quest", [Cell(it.name) for it in missions], rows)


def quest_troubles(answers: dict[str, dict[str, Answer]]) -> dict[tuple[str, str, str], list[str]]:
    """The missions for each quest, verdict and reason, where that isn't `possible`."""
    found: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for quest, row in answers.items():
        for mission, answer in row.items():
            if answer.verdict != "possible":
                found[quest, answer.verdict, answer.reason].append(mission)
    return dict(found)


def check_grids(check: DiceCheck, table: Sequence[CheckOdds]) -> dict[str, Grid]:
    """For each outcome and each count: the player's dice down, and the opposing ones across."""
    own, other = check.rolls[0].pool, check.against[0].pool if check.against else None
    heads = dict.fromkeys(f"{it.dice[other]} {other}" if other else "" for it in table)

    def grid(values: list[Fraction], text: Callable[[Fraction], str]) -> Grid:
        rows, most = defaultdict(list), max([Fraction(1), *values])
        for odds, value in zip(table, values, strict=True):
            cell = Cell(text(value), blend("#f1f6fb", "#0a5a94", float(value / most)))
            rows[f"{odds.dice[own]} {own}"].append(cell)
        return Grid("Dice", [Cell(head) for head in heads], dict(rows))

    return {
        title + fixed_dice(table): grid(*measure) for title, measure in measures_of(table).items()
    }
