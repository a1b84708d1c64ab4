"""The report's coloured tables."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from lu_lang.analysis.dice.challenge_odds import HeroOdds
from lu_lang.analysis.dice.check_odds import CheckOdds
from lu_lang.graphs.style import darkness_colour
from lu_lang.model.base import construct
from lu_lang.model.dice_checks import DiceCheck
from lu_lang.model.figures import Encounter
from lu_lang.model.formulas import SAME_AS_ROOM
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.vocabulary import Trait
from lu_lang.numerals import percent
from lu_lang.playtest.statistics import Rate
from lu_lang.report.cells import BAD, COLD, PLAIN, Cell, Grid, tint
from lu_lang.report.contents import MOST_TRAITS, Contents
from lu_lang.report.routes import chance_cell
from lu_lang.rules import exploration as rules
from lu_lang.terminal.dice_check_odds import fixed_dice, measures_of
from lu_lang.wording.palette import ink_on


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
    colours = {darkness: darkness_colour(darkness, scale) for darkness in scale.numbers()}
    heads = [Cell(str(darkness), colour, ink_on(colour)) for darkness, colour in colours.items()]
    return Grid("Darkness", heads, _heat(by_trait, COLD), _heat(totals, PLAIN), Trait.keyword)


def _heat(rows: dict[str, list[int]], full: str) -> dict[str, list[Cell]]:
    most = max([1, *(count for row in rows.values() for count in row)])
    return {
        name: [Cell(str(n), tint(full, n / most) if n else tint(BAD, 0.5)) for n in row]
        for name, row in rows.items()
    }


def quest_grid(contents: Contents, finished: Mapping[str, Mapping[str, Rate]]) -> Grid | None:
    """Each cell leads to the quest's route in that mission."""
    anchor = contents.links.anchor

    def cell(quest: str, mission: str) -> Cell:
        if (prospect := contents.quests[quest].get(mission)) is None:
            return Cell("–", order=-2)
        bots = finished.get(quest, {}).get(mission)
        return chance_cell(prospect)._replace(
            beneath=f"{bots.count} of {bots.total}" if bots else "",
            anchor=f"{anchor(Quest.keyword, quest)}--{anchor(Mission.keyword, mission)}",
        )

    names = [mission.name for mission in contents.missions]
    rows = {quest: [cell(quest, name) for name in names] for quest in contents.quests}
    heads = [Cell(name, anchor=anchor(Mission.keyword, name)) for name in names]
    return Grid("Quest", heads, rows, kind=Quest.keyword) if rows else None


def check_grids(check: DiceCheck, table: Sequence[CheckOdds]) -> dict[str, Grid]:
    """For each outcome and each count: the player's dice down, and the opposing ones across."""
    own, other = check.rolls[0].pool, check.against[0].pool if check.against else None
    heads = dict.fromkeys(f"{it.dice[other]} {other}" if other else "Odds" for it in table)

    def grid(values: list[Fraction], text: Callable[[Fraction], str]) -> Grid:
        rows, most = defaultdict(list), max([Fraction(1), *values])
        for odds, value in zip(table, values, strict=True):
            cell = Cell(text(value), tint(COLD, float(value / most)))
            rows[f"{odds.dice[own]} {own}"].append(cell)
        return Grid("Dice", [Cell(head) for head in heads], dict(rows))

    return {
        title + fixed_dice(table): grid(*measure) for title, measure in measures_of(table).items()
    }


def challenge_grid(heroes: Sequence[HeroOdds]) -> Grid:
    """The heroes down, and the chance of each outcome across."""
    rows = {
        it.hero: [
            Cell(percent(chance), tint(COLD, float(chance))) for chance in it.odds.outcomes.values()
        ]
        for it in heroes
    }
    return Grid("Hero", [*map(Cell, heroes[0].odds.outcomes)], rows, kind="hero")
