"""The chance of meeting a goal where the map matters."""

from contextlib import suppress

from lu_lang.analysis.exploration.chances.chance import ANY_CHANCE, Estimate, Odds, between
from lu_lang.analysis.exploration.chances.estimates import Care, estimates
from lu_lang.analysis.exploration.chances.exact import Solver, Worth, exact_odds
from lu_lang.analysis.exploration.cutting.focus import Detail
from lu_lang.analysis.exploration.games import GENEROUS, Games, Level
from lu_lang.analysis.exploration.goals import Entering, Goal
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.exploration.stepping.tiles import TileKind
from lu_lang.analysis.exploration.stepping.trees import Ready
from lu_lang.analysis.exploration.stepping.turns import Manner
from lu_lang.analysis.exploration.witnesses.routes import Way
from lu_lang.analysis.maps.loosening import ending_at_special_tiles
from lu_lang.analysis.maps.map_turns import MapTurns
from lu_lang.analysis.maps.proving import is_sure_on_chart, map_pack_for
from lu_lang.model import formulas as f
from lu_lang.model.aspects import ENDING
from lu_lang.model.base import construct
from lu_lang.model.footprints import When
from lu_lang.rules.made_formulas import both

_MOST_DECK = 12
"""With more different tiles than this, it isn't worth trying."""


def estimate_on_map(games: Games, goal: Goal, manner: Manner, care: Care) -> Estimate:
    """For a goal that isn't impossible."""
    if isinstance(goal, Entering) and (is_sure := is_sure_on_chart(games, goal)) is not None:
        return Estimate(Odds(between(is_sure, is_sure)))
    small = map_pack_for(games, goal, Level(Detail.EXACT, games.dungeon.party))
    if not small.holds_tiles or len(set(map(small.likeness, games.dungeon.rooms))) <= _MOST_DECK:
        with suppress(OutOfEffort):
            turns = MapTurns(small, goal, Effort(care.steps // 2), manner)
            odds = exact_odds(turns, _MapSolver(turns))
            spanned = small.unfollowed if odds.chance.high > odds.chance.low else []
            return Estimate(odds, spanned=tuple(dict.fromkeys(it.card.name for it in spanned)))
    if isinstance(goal, Entering) and (estimate := _until_a_door(games, goal, care)):
        return estimate
    kept = (it.effect for it in small.bearing.kept if it.effect.when is not When.CONSULTED)
    return Estimate(Odds(ANY_CHANCE), spanned=tuple(dict.fromkeys(it.card.name for it in kept)))


def _until_a_door(games: Games, goal: Entering, care: Care) -> Estimate | None:
    """Until a tile with a door is drawn, the deck is a plain one. That then fails, or succeeds."""
    plain, names = ending_at_special_tiles(games.dungeon)
    low = high = goal.condition
    for name in names:
        is_it = construct(f.RoomIs, {"room": name})
        is_not = construct(f.RoomIs, {"room": name, "negated": True})
        low = both(low, is_not)
        high = construct(f.Logic, {"left": high, "operator": "or", "right": is_it})
    goals = [Entering(low), Entering(high)]
    small = plain.small_pack(goals[1], GENEROUS)
    ends_early = any(it.when is not When.CONSULTED for it in small.bearing.writes(ENDING))
    if small.needs_the_map or ends_early:
        return None
    least, most = estimates(plain, goals, care)
    confidence = least.odds.chance.confidence + most.odds.chance.confidence - 1
    chance = between(least.odds.chance.low, most.odds.chance.high, confidence)
    return Estimate(Odds(chance), tuple(dict.fromkeys((*names, *least.spanned, *most.spanned))))


class _MapSolver(Solver):
    """It never goes back, but may take an exit to a room that it has been in."""

    def __init__(self, turns: MapTurns) -> None:
        super().__init__(turns)
        self._map_turns = turns

    def _of_ways(self, ready: Ready, kind: TileKind, drawn: int, is_looking: bool) -> list[Worth]:
        self._turns.phases.effort.spend(10)
        worths: list[Worth] = []
        for move, tree, is_unused, copies in self._map_turns.options(ready):
            if move.way is not Way.BACK and (is_unused or not is_looking):
                worths += [self.of_tree(tree, kind, drawn)] * copies
        return worths
