"""A verdict together with its chance: exact where that is affordable, and otherwise a bracket."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cache
from math import prod
from typing import Any, NamedTuple

from lu_lang import progress
from lu_lang.analysis.dice.bounds import doubtful_divisors
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.chances.chance import (
    ANY_CHANCE,
    NO_CHANCE,
    Chance,
    DrawnOn,
    Odds,
    between,
)
from lu_lang.analysis.exploration.chances.exact import exact_odds
from lu_lang.analysis.exploration.cutting.bearing import Detail
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.explorer import Answer, Explorer
from lu_lang.analysis.exploration.games import GENEROUS, Games, Level
from lu_lang.analysis.exploration.goals import Entering, Goal
from lu_lang.analysis.exploration.stepping.directors import grouped
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.exploration.stepping.turns import Manner, Turns
from lu_lang.model.aspects import DARKNESS, Aspect, Thing
from lu_lang.model.footprints import When, footprint_of
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.rules.card_effects import CardEffect


class Care(NamedTuple):
    """In steps and in cells of an array, so that the answer doesn't depend on the machine."""

    steps: int
    exact_cells: float
    bracket_cells: tuple[float, ...]
    """Each is tried if the one before was too wide."""
    shuffles: tuple[int, ...]
    """The same, for a quest."""


GLANCE = Care(600_000, 1e7, (3e6,), (300, 900, 2_700))
"""About a tenth of a second."""
LOOK = Care(1_500_000, 1e8, (2e7,), (1_000, 3_000))
STUDY = Care(4_000_000, 1.5e9, (5e7, 3e8), (6_000,))
"""A few seconds at most."""

_FEW, _SOME = 2, 12
_FEW_DECKS, _MOST_DECKS = 200, 20_000
_STEPS_A_DECK = 200
_MOST_CELLS_HELD = 2e7
_NARROW, _NARROW_FOR_A_QUEST = 0.002, 0.05
_MOST_TAUGHT = 1_000


class Prospect(NamedTuple):
    answer: Answer
    chance: Chance | None
    """None where the quest or the entrance is lacking, or the boss's roll can't be worked out."""
    left_out: tuple[str, ...] = ()
    """Cards that bear on the chance, and that it is worked out without."""
    spanned: tuple[str, ...] = ()
    """Cards that aren't followed exactly. The bracket holds whatever they do."""
    drawn: float | None = None
    """The chance that a quest is drawn at all, where that is known."""
    by_turn: tuple[DrawnOn, ...] = ()
    boss_rolls: bool = True
    """False if the mission has no boss yet, or its boss no `appears`."""
    doubtful_divisors: tuple[str, ...] = ()
    """Those of a condition that may be 0."""
    can_only_add: bool = True
    """All that is left out is up to the party, so the true chance is no lower."""


class QuestProspect(NamedTuple):
    mission: str
    quest: str
    prospect: Prospect


class Estimate(NamedTuple):
    odds: Odds
    left_out: tuple[str, ...] = ()
    spanned: tuple[str, ...] = ()
    can_only_add: bool = True


def room_prospect(explorer: Explorer, mission: Mission, condition: Formula) -> Prospect:
    answer = explorer.reach(mission, condition)
    scale = mission.darkness_scale
    variables = {"darkness": (scale.low, scale.high), "turn": (1, mission.last_turn)}
    found = prospect_of(explorer, mission, Entering(condition), answer, STUDY)
    return found._replace(doubtful_divisors=doubtful_divisors(condition, variables))


def quest_prospects(
    explorer: Explorer, pairs: Sequence[tuple[Mission, Quest]]
) -> list[QuestProspect]:
    """The more pairs there are, the less is spent on each."""
    care = STUDY if len(pairs) <= _FEW else LOOK if len(pairs) <= _SOME else GLANCE
    return [
        QuestProspect(mission.name, quest.name, quest_prospect(explorer, mission, quest, care))
        for mission, quest in progress.each("Working out quests", pairs)
    ]


def quest_prospect(explorer: Explorer, mission: Mission, quest: Quest, care: Care) -> Prospect:
    answer = explorer.quest(mission, quest)
    if explorer.lacks(mission, quest):
        return Prospect(answer, None)
    return prospect_of(explorer, mission, explorer.finishing(quest), answer, care)


def prospect_of(
    explorer: Explorer, mission: Mission, goal: Goal, answer: Answer, care: Care
) -> Prospect:
    games = explorer.games(mission)
    if games is None:
        return Prospect(answer, None)
    if answer.verdict == "impossible":
        return Prospect(answer, NO_CHANCE)
    try:
        (chance, drawn, by_turn), left_out, spanned, can_only_add = estimate(games, goal, care)
    except TooManyOutcomes:
        return Prospect(answer, None)
    if answer.verdict == "unknown" and chance.high:
        # What turns out to be impossible has a chance of 0.
        chance = Chance(0.0, chance.high, False, chance.confidence)
    rolls = any(it.name == mission.boss and it.appears for it in explorer.pack.bosses)
    return Prospect(answer, chance, left_out, spanned, drawn, by_turn, rolls, (), can_only_add)


def estimate(games: Games, goal: Goal, care: Care) -> Estimate:
    """For the suggested party. Raises `TooManyOutcomes` for the boss's roll."""
    manner = Manner(idle_until_drawn=goal.card is not None)
    if games.small_pack(goal, GENEROUS).needs_the_map:
        from lu_lang.analysis.maps.odds import estimate_on_map

        return estimate_on_map(games, goal, manner, care.steps)
    for detail, solve in ((Detail.EXACT, _with_whole_decks), (Detail.ROUGH, _with_large_decks)):
        small = games.small_pack(goal, Level(detail, games.dungeon.party))
        if detail is Detail.EXACT and goal.card and _is_better_sampled(games, small, goal, care):
            continue
        exits_tell = _darkness_tells(small, goal)
        with suppress(OutOfEffort):
            turns = games.turns(small, goal, Effort(care.steps), manner, exits_tell)
            if odds := solve(turns, care):
                return _owning_up(odds, small, goal)
    return Estimate(Odds(ANY_CHANCE), spanned=_names(it.effect for it in small.bearing.kept))


def _is_better_sampled(games: Games, exact: SmallPack, goal: Goal, care: Care) -> bool:
    """Whether whole decks would take long, for a quest whose bracket would leave nothing out."""
    tiles = games.turns(exact, goal, Effort(care.steps)).tiles
    decks = tiles.sets_gone() * prod(_orders(exact, deck) for deck in ("encounter", "treasure"))
    if decks * _STEPS_A_DECK <= care.steps:
        return False
    rough = games.small_pack(goal, Level(Detail.ROUGH, games.dungeon.party))
    return not (rough.bearing.left_out or rough.unfollowed or rough.moving_treasure)


def _darkness_tells(small: SmallPack, goal: Goal) -> bool:
    """If not, every exit is as good as another."""
    bearing = small.bearing
    reads = footprint_of((goal.rooms, tuple(it.phrases for it in bearing.kept)))
    draws = any(bearing.hangs_on(Thing(Aspect.DECK, deck)) for deck in ("encounter", "treasure"))
    return (
        draws or reads.reads_any(DARKNESS) or not all(it.exits for it in small.dungeon.every_room)
    )


def _with_whole_decks(turns: Turns, care: Care) -> Odds | None:
    small, tiles = turns.small, turns.tiles
    decks = tiles.sets_gone()
    others = prod(_orders(small, deck) for deck in ("encounter", "treasure"))
    is_plain = not small.holds_tiles and turns.goal.card is None and bool(tiles.size)
    if is_plain and decks > _FEW_DECKS:
        return _in_layers(turns, care) if others <= _FEW_DECKS else None
    return exact_odds(turns) if decks <= _MOST_DECKS and others <= _MOST_DECKS else None


def _with_large_decks(turns: Turns, care: Care) -> Odds | None:
    if not turns.tiles.size:
        return exact_odds(turns)
    if turns.goal.card is None:
        return _in_layers(turns, care)
    from lu_lang.analysis.exploration.chances.draw_times import sampled_odds

    with _one_thread():
        for shuffles in care.shuffles:
            odds = sampled_odds(turns, shuffles, min(shuffles // 2, _MOST_TAUGHT))
            if odds.chance.high - odds.chance.low <= _NARROW_FOR_A_QUEST or odds.drawn is None:
                break
    return odds


def _orders(small: SmallPack, deck: str) -> int:
    """In how many ways a deck's cards can be in its pile, in its discards or gone."""
    cards = grouped(small.deck_cards(deck) if small.remembers(deck) else (), small.likeness)
    copies = (sum(card.copies for card in alike) for alike in cards.values())
    return prod((count + 1) * (count + 2) // 2 for count in copies)


def _in_layers(turns: Turns, care: Care) -> Odds:
    from lu_lang.analysis.exploration.chances.bracket import CONFIDENCE, bracket
    from lu_lang.analysis.exploration.chances.layers import layers_of
    from lu_lang.analysis.exploration.chances.subsets import exact_chance, exact_work

    layers = layers_of(turns)
    if not layers.moves:
        return exact_odds(turns)
    work, held = exact_work(layers)
    with _one_thread():
        if work <= care.exact_cells and held <= _MOST_CELLS_HELD:
            high = exact_chance(layers, hopeful=True)
            return Odds(between(exact_chance(layers, False) if layers.has_unknowns else high, high))
        for cells in care.bracket_cells:
            low, high = bracket(layers, cells)
            if high - low <= _NARROW or layers.has_unknowns:
                break
    return Odds(between(low, high, CONFIDENCE))


def _one_thread() -> AbstractContextManager[object]:
    """The matrices are small, and more threads would spend their time waiting for each other."""
    limit: Callable[..., AbstractContextManager[object]] = _thread_pools().limit
    return limit(limits=1)


@cache
def _thread_pools() -> Any:
    import numpy  # noqa: F401  # The controller finds only what is loaded.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _owning_up(odds: Odds, small: SmallPack, goal: Goal) -> Estimate:
    bearing = small.bearing
    left_out = list(bearing.left_out)
    if goal.card and small.focus.detail is Detail.ROUGH:
        left_out += small.moving_treasure
    names = _names(left_out)
    if goal.quest and goal.quest.copies > 1 and not bearing.tells(goal.quest):
        names += (goal.quest.name,) * bool(goal.quest.within or goal.quest.find[1:])
    if names:
        by_turn = tuple(it._replace(chance=it.chance._replace(exact=False)) for it in odds.by_turn)
        odds = odds._replace(chance=odds.chance._replace(exact=False), by_turn=by_turn)
    can_only_add = all(it.when is When.ACTION for it in left_out)
    is_spanned = odds.chance.high > odds.chance.low
    return Estimate(odds, names, _names(small.unfollowed) if is_spanned else (), can_only_add)


def _names(effects: Iterable[CardEffect]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(effect.card.name for effect in effects))
