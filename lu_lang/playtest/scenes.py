"""Many games of one scene, and how they went."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from lu_lang.engine.pieces import Figure, Piece
from lu_lang.engine.scenes.playing import SceneSetup
from lu_lang.engine.table import Table
from lu_lang.engine.watcher import Watcher
from lu_lang.model.base import Declared
from lu_lang.model.scenes import Challenge
from lu_lang.playtest.sensible_bot import SensibleBot
from lu_lang.playtest.statistics import Rate, Spread, rate, spread
from lu_lang.playtest.trials import seeds_of
from lu_lang.rules.dice_checks import needed_check

_GAMES_BETWEEN_REPORTS = 100


@dataclass(frozen=True)
class ChallengeRecord:
    name: str
    faced: float
    """How many times in a game, on average."""
    outcomes: dict[str, float]
    """The share of each, the best first."""


@dataclass(frozen=True)
class HeroRecord:
    name: str
    down: Rate
    statuses: dict[str, float]
    """The share of games that it ends with each, of those that it didn't start with."""


@dataclass(frozen=True)
class SceneSimulation:
    scene: str
    party: list[str]
    seed: int
    games: int
    wins: int
    losses: int
    stalemates: int
    win_rate: Rate
    endings: dict[str, int]
    checks: Spread
    challenges: list[ChallengeRecord]
    escalations: dict[str, Rate]
    """For each track with a limit, the games in which it escalates."""
    heroes: list[HeroRecord]
    telling_games: dict[str, int]
    """The seed of the first game with each result."""


def simulate_scene(
    setup: SceneSetup, games: int, seed: int, progress: Callable[[int, int], None] | None = None
) -> SceneSimulation:
    bot, tally = SensibleBot(setup), _Tally()
    for done, each in enumerate(seeds_of(seed, games), 1):
        tally.close(bot.play(each, tally), each)
        if progress and done % _GAMES_BETWEEN_REPORTS == 0:
            progress(done, games)
    pack, results = setup.book.pack, tally.results

    def challenge(name: str, seen: Counter[str]) -> ChallengeRecord:
        bands = needed_check(pack, pack.named(Challenge)[name]).outcomes
        shares = {band.outcome: seen[band.outcome] / seen.total() for band in bands}
        return ChallengeRecord(name, seen.total() / games, shares)

    def hero(name: str, seen: Counter[str]) -> HeroRecord:
        shares = {status: count / games for status, count in seen.most_common()}
        return HeroRecord(name, rate(tally.down[name], games), shares)

    return SceneSimulation(
        scene=setup.scene.name,
        party=[card.name for card in setup.party],
        seed=seed,
        games=games,
        wins=results["won"],
        losses=results["lost"],
        stalemates=results["stalemate"],
        win_rate=rate(results["won"], games),
        endings=dict(tally.endings.most_common()),
        checks=spread(tally.lengths),
        challenges=[challenge(*each) for each in tally.outcomes.items()],
        escalations={it.name: rate(tally.tracks[it.name], games) for it in pack.tracks if it.limit},
        heroes=[hero(*each) for each in tally.statuses.items()],
        telling_games=tally.first_seeds,
    )


class _Tally(Watcher):
    def __init__(self) -> None:
        self.results: Counter[str] = Counter()
        self.endings: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.tracks: Counter[str] = Counter()
        self.down: Counter[str] = Counter()
        self.outcomes: dict[str, Counter[str]] = defaultdict(Counter)
        self.statuses: dict[str, Counter[str]] = defaultdict(Counter)
        self.first_seeds: dict[str, int] = {}
        self._facing = ""
        self._checks = 0
        self._escalated: set[str] = set()

    def challenged(self, figure: Figure, challenge: Declared, text: str | None) -> None:
        self._facing = challenge.name

    def checked(self, pools: object, rolled: object, left: object, outcome: str) -> None:
        self._checks += 1
        self.outcomes[self._facing][outcome] += 1

    def escalated(self, what: str, holder: Piece | None) -> None:
        if holder is None:
            self._escalated.add(what)

    def close(self, table: Table, seed: int) -> None:
        assert table.outcome
        self.results[table.outcome.result] += 1
        self.endings[table.outcome.reason] += 1
        self.first_seeds.setdefault(table.outcome.result, seed)
        self.lengths[self._checks] += 1
        self.tracks.update(self._escalated)
        for hero, card in zip(table.heroes, table.setup.party, strict=True):
            self.down[hero.name] += hero.down
            names = (status.name for status in hero.statuses)
            self.statuses[hero.name].update(name for name in names if name not in card.has)
        self._checks, self._escalated = 0, set()
