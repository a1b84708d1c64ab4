"""Settles a goal where the map matters, by the cheapest method that can."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cached_property, partial

from lu_lang import limits
from lu_lang.analysis.exploration.cutting.focus import Detail, Focus, reads_of
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.explorer import Proof, Reason
from lu_lang.analysis.exploration.games import GENEROUS, Games, Level
from lu_lang.analysis.exploration.goals import Entering, Goal, Winning
from lu_lang.analysis.exploration.losing import without_deadline
from lu_lang.analysis.exploration.searching.search import TOO_MANY_ROUTES, Found, find_route
from lu_lang.analysis.exploration.stand_ins import changed
from lu_lang.analysis.exploration.stepping.forks import Cue, Effort, OutOfEffort
from lu_lang.analysis.exploration.stepping.turns import PARTY
from lu_lang.analysis.exploration.witnesses.playthrough import Playthroughs
from lu_lang.analysis.exploration.witnesses.routes import Move, Route, Way
from lu_lang.analysis.maps import obstacles
from lu_lang.analysis.maps.access import access_of
from lu_lang.analysis.maps.chart import BACK, Chart, Gate, Over, Position
from lu_lang.analysis.maps.game_tree import shortest_route
from lu_lang.analysis.maps.levers import Uncharted
from lu_lang.analysis.maps.loosening import has_short_cuts, loosened, without_special_tiles
from lu_lang.analysis.maps.map_pack import CLOCK, MapPack
from lu_lang.analysis.maps.map_turns import MapTurns
from lu_lang.analysis.maps.plain_win import with_plain_win
from lu_lang.analysis.maps.pursuing import QUICK_SEEDS, Attempts, pursued, quick_attempts
from lu_lang.analysis.maps.regions import regions_of
from lu_lang.analysis.maps.walks import FAR, Walk, Walks, bound_on_moves, moves_in
from lu_lang.model import aspects as a
from lu_lang.model.formulas import Formula

_TRIES_OF_A_ROUTE = 12
_STEPS_A_GAME = 12_000
_MOST_TILES, _FEW_MOVES = 12, 2
"""With more kinds of tile, only the first few moves can be tried."""
_HASTES = (2, 4)


def map_pack_for(games: Games, goal: Goal, level: Level) -> MapPack:
    focus, dungeon = games.small_pack(goal, level).focus, games.dungeon
    spared = [a.DARKNESS] if isinstance(goal, Entering | Winning) else []
    return MapPack(access_of(dungeon), dungeon, focus, spared, goal.rooms)


def chart_of(dungeon: Dungeon, wanted: Formula | None) -> Chart | None:
    dungeon, _ = without_deadline(dungeon)
    access, asked = access_of(dungeon), (wanted,) if wanted else ()
    if access.unlocked.draws_tiles:
        return None
    if dungeon.mission.objective:
        plain = with_plain_win(dungeon)
        return chart_of(plain, wanted) if plain else None
    focus = Focus(Detail.GENEROUS, asked=reads_of(asked))
    with suppress(Uncharted, OutOfEffort):
        spared = (a.DARKNESS, a.BOSS_ROLL, *CLOCK)
        return Chart(MapPack(access, dungeon, focus, spared, asked), wanted)
    return None


def is_met(end: Position | Over) -> bool:
    return isinstance(end, Over) and end.is_met


def is_sure_on_chart(games: Games, goal: Entering) -> bool | None:
    """Whether a party that never goes back meets it, where no die has a say. Otherwise None."""
    dungeon = games.dungeon
    if dungeon.appears or _bends_the_clock(dungeon):
        return None
    forward = Dungeon(dungeon.pack, changed(dungeon.mission, going_back=False), dungeon.entrance)
    chart = chart_of(forward, goal.condition)
    if chart is None or chart.levers.need_luck:
        return None
    _, last = without_deadline(dungeon)
    with suppress(Uncharted):
        walk, fewest = find_walk(chart, last, shortest=False)
        if chart.levers.need_luck:
            return None
        if walk and moves_in(walk) <= last:
            return True
        return False if fewest > last else None
    return None


def _bends_the_clock(dungeon: Dungeon) -> bool:
    return any(access_of(dungeon).ways_of_writing(thing) for thing in CLOCK)


def find_walk(chart: Chart, last: int, shortest: bool) -> tuple[Walk | None, int]:
    """With a number of moves that no walk is shorter than, which is `FAR` if there is none."""
    effort, fewest = Effort(limits.MAP_STEPS), 0
    while True:
        walk, fewest = _find_walk(chart, effort, last, shortest)
        rooms = [step.to for step in walk or () if isinstance(step, Gate)]
        if not (chart.wanted and rooms and rooms[-1] in rooms[:-1]):
            return walk, fewest
        # The goal's room must be new, so this one has to be remembered after all.
        chart.noted |= 1 << rooms[-1]


def _find_walk(chart: Chart, effort: Effort, last: int, shortest: bool) -> tuple[Walk | None, int]:
    walks, walk = Walks(chart, effort), None
    with suppress(OutOfEffort):
        if (plan := regions_of(chart, effort).plan()) is None:
            return None, FAR
        walk = walks.along(plan, is_met, 0 if shortest else last)
    if walk and not shortest and moves_in(walk) <= last:
        return walk, 0
    bound = bound_on_moves(chart)
    for haste in _HASTES[::-1]:
        with suppress(OutOfEffort):
            most = moves_in(walk) - 1 if walk else FAR - 1
            hasty = Walks(chart, Effort(limits.MAP_STEPS // 50))
            walk = hasty.shortest(is_met, most, bound, haste) or walk
        if walk and not shortest and moves_in(walk) <= last:
            return walk, 0
    most = min(moves_in(walk) - 1 if walk else FAR - 1, FAR if shortest else last)
    try:
        if better := walks.shortest(is_met, most, bound):
            return better, moves_in(better)
    except OutOfEffort:
        return walk, walks.fewest_moves
    return walk, most + 1


class Prover:
    def __init__(
        self, games: Games, goal: Goal, plays: Playthroughs, effort: int, shortest: bool
    ) -> None:
        self._games, self._goal, self._plays = games, goal, plays
        self._effort, self._shortest = effort, shortest
        self._dungeon, self._access = games.dungeon, access_of(games.dungeon)

    def prove(self) -> Proof:
        """Raises `TooManyOutcomes`."""
        if why_not := obstacles.out_of_reach(self._access, self._goal):
            return Proof(None, None, why_not=why_not)
        proof = Proof(None, int(isinstance(self._goal, Entering)), TOO_MANY_ROUTES)
        for method in (
            self._on_chart,
            self._quickly,
            self._without_doors,
            self._avoiding_doors,
            self._at_length,
            self._generously,
            self._exactly,
        ):
            proof = method(proof)
            if proof.fewest_moves is None or (
                proof.played
                and (not self._shortest or len(proof.played.witness) <= proof.fewest_moves)
            ):
                break
            if proof.played and method == self._on_chart:
                break
        return proof

    def _on_chart(self, proof: Proof) -> Proof:
        goal, mission = self._goal, self._dungeon.mission
        if not isinstance(goal, Entering) and (not isinstance(goal, Winning) or mission.boss):
            return proof
        if (chart := chart_of(self._dungeon, goal.rooms[0] if goal.rooms else None)) is None:
            return proof
        _, last = without_deadline(self._dungeon)
        last = limits.GAME_MOVES if _bends_the_clock(self._dungeon) else last
        try:
            walk, fewest = find_walk(chart, last, self._shortest)
        except (Uncharted, OutOfEffort):
            return proof
        if fewest > last:
            quickest = moves_in(walk) if walk and moves_in(walk) == fewest else None
            why: Callable[[], Reason] = partial(obstacles.too_slow, last, quickest)
            return Proof(
                None, None, why_not=partial(obstacles.no_way, chart) if fewest >= FAR else why
            )
        played = walk and self._plays.follow(self._route(chart, walk), _TRIES_OF_A_ROUTE)
        return proof._replace(played=played or None, fewest_moves=fewest)

    def _route(self, chart: Chart, walk: Walk) -> Route:
        moves = [Move(Way.NEW, cues=(Cue(PARTY, chart.levers.party),))]
        for step in walk:
            if isinstance(step, Gate):
                moves.append(Move(Way.BACK) if step.at == BACK else Move(Way.EXIT, step.at))
            else:
                moves[-1] = moves[-1]._replace(cues=moves[-1].cues + step.cues)
        # An objective has to be played as it is written.
        small = self._generous if self._dungeon.mission.objective else chart.small
        turns = MapTurns(small, self._goal, Effort(0))
        return Route(moves[0].cues, tuple(moves[1:]), turns)

    def _without_doors(self, proof: Proof) -> Proof:
        has_bound = not has_short_cuts(self._access.unlocked) or self._needs_no_detour()
        if (proof.played and not has_bound) or not (plain := loosened(self._access, self._goal)):
            return proof
        route, fewest, _ = self._in_plain_deck(*plain)
        if fewest is None:
            return Proof(None, None, why_not=partial(obstacles.even_without_doors, *plain))
        fewest = max(proof.fewest_moves or 0, fewest * has_bound)
        return self._tried(route, proof._replace(fewest_moves=fewest))

    def _needs_no_detour(self) -> bool:
        """Then only the line of rooms that leads to the last one counts, and no short cut helps."""
        return (
            isinstance(self._goal, Entering)
            and not reads_of(self._goal.rooms)
            and not self._access.unlocked.ways_of_writing(a.DARKNESS)
        )

    def _avoiding_doors(self, proof: Proof) -> Proof:
        plain = self._access.draws_tiles and without_special_tiles(self._access, self._goal)
        return self._tried(self._in_plain_deck(*plain).route, proof) if plain else proof

    def _in_plain_deck(self, games: Games, goal: Goal) -> Found:
        return find_route(games.turns(games.small_pack(goal, GENEROUS), goal, Effort(self._effort)))

    def _tried(self, route: Route | None, proof: Proof) -> Proof:
        """For the route of another pack, which the real one may not allow."""
        if route is None or (proof.played and len(proof.played.witness) <= len(route.moves)):
            return proof
        turns = copy(route.turns)
        turns.small, turns.goal = self._generous, self._goal
        played = self._plays.follow(route._replace(turns=turns), len(QUICK_SEEDS))
        return proof._replace(played=played or proof.played)

    @cached_property
    def _generous(self) -> MapPack:
        return map_pack_for(self._games, self._goal, GENEROUS)

    def _quickly(self, proof: Proof) -> Proof:
        return self._pursued(proof, quick_attempts(self._dungeon))

    def _at_length(self, proof: Proof) -> Proof:
        seeds = range(QUICK_SEEDS.stop, 0 if proof.played else self._effort // _STEPS_A_GAME)
        parties = self._games.small_pack(self._goal, GENEROUS).parties.names if seeds else []
        return self._pursued(proof, ((seed, parties[-seed % len(parties)]) for seed in seeds))

    def _pursued(self, proof: Proof, attempts: Attempts) -> Proof:
        small = self._games.small_pack(self._goal, GENEROUS)
        played = proof.played or pursued(self._plays, small, self._goal, attempts)
        return proof._replace(played=played)

    def _generously(self, proof: Proof) -> Proof:
        return self._searched(proof, GENEROUS)

    def _exactly(self, proof: Proof) -> Proof:
        if proof.doubt == TOO_MANY_ROUTES:
            return proof
        return self._searched(proof, Level(Detail.EXACT, health=True))

    def _searched(self, proof: Proof, level: Level) -> Proof:
        is_large = self._access.unlocked.draws_tiles and len(self._dungeon.rooms) > _MOST_TILES
        if is_large and proof.played and len(proof.played.witness) > _FEW_MOVES:
            return proof
        small = map_pack_for(self._games, self._goal, level)
        effort = Effort(self._effort // (8 if proof.played or is_large else 1))
        most = len(proof.played.witness) - 1 if proof.played else None
        route, fewest, doubt = shortest_route(MapTurns(small, self._goal, effort), most)
        if fewest is None:
            why_not = partial(obstacles.no_game, self._access)
            return Proof(proof.played, None if most is None else most + 1, why_not=why_not)
        played = route and self._plays.follow(route, _TRIES_OF_A_ROUTE)
        return Proof(played or proof.played, max(fewest, proof.fewest_moves or 0), doubt, level)
