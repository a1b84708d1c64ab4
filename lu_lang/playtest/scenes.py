"""Many games of one scene, and how they went."""

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenes.playing import SceneSetup, prepare_scene
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import Watcher
from lu_lang.model.base import Declared
from lu_lang.model.scenes import Challenge
from lu_lang.playtest.batches import Effort, Interrupted, playing
from lu_lang.playtest.sensible_bot import SensibleBot
from lu_lang.playtest.statistics import Rate, Spread, rate, spread
from lu_lang.playtest.tally import LETTERS, Tally, commonest
from lu_lang.playtest.trials import parcel_of, play_game, seeds_of
from lu_lang.playtest.workers import in_order, open_workers
from lu_lang.rules.dice_checks import needed_check

_GAMES_IN_A_JOB = 200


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


def simulate_scene(setup: SceneSetup, effort: Effort) -> SceneSimulation:
    """After Ctrl-C it raises `Interrupted`, with the games that were done."""
    tally = Tally()
    try:
        for part in _parts(setup, effort):
            tally += Tally(part.counts, part.extremes)  # Its letters would grow with the games.
    except KeyboardInterrupt:
        raise Interrupted(_summary(setup, effort.seed, tally) if tally.games else None) from None
    return _summary(setup, effort.seed, tally)


def scene_outcomes(setup: SceneSetup, effort: Effort) -> str:
    """A letter for each game, in the order of their seeds."""
    return "".join(part.outcomes for part in _parts(setup, effort))


def _parts(setup: SceneSetup, effort: Effort) -> Iterator[Tally]:
    seeds = seeds_of(effort.seed, effort.games)
    starts = range(0, len(seeds), _GAMES_IN_A_JOB)
    jobs = (seeds[start : start + _GAMES_IN_A_JOB] for start in starts)
    parcel = parcel_of(setup.book.pack)
    elsewhere = partial(_play_parcel, parcel, setup.scene.name, [it.name for it in setup.party])
    with (
        playing(len(seeds)) as games,
        open_workers(effort.jobs, effort.scheduler, len(starts)) as workers,
    ):
        for _, part in in_order(workers, elsewhere if workers else partial(_play, setup), jobs):
            yield part
            games.advance(part.games)


def _play_parcel(parcel: bytes, scene: str, party: Sequence[str], seeds: range) -> Tally:
    return _play(prepare_scene(Rulebook(pickle.loads(parcel)), scene, party), seeds)


def _play(setup: SceneSetup, seeds: range) -> Tally:
    bot, observer = SensibleBot(setup), _Observer()
    for seed in seeds:
        observer.finish(play_game(bot, seed, observer), seed)
    return observer.tally


def _summary(setup: SceneSetup, seed: int, tally: Tally) -> SceneSimulation:
    pack, counts, games = setup.book.pack, tally.counts, tally.games
    results, outcomes, statuses = counts["result"], *map(tally.grouped, ("outcomes", "statuses"))

    def challenge(name: str, seen: Counter[str]) -> ChallengeRecord:
        bands = needed_check(pack, pack.named(Challenge)[name]).outcomes
        shares = {band.outcome: seen[band.outcome] / seen.total() for band in bands}
        return ChallengeRecord(name, seen.total() / games, shares)

    def hero(name: str) -> HeroRecord:
        seen = commonest(statuses.get(name, Counter()).items())
        shares = {status: count / games for status, count in seen.items()}
        return HeroRecord(name, rate(counts["down"][name], games), shares)

    in_order_met = dict.fromkeys(name for name, _ in counts["outcomes"])
    return SceneSimulation(
        scene=setup.scene.name,
        party=[card.name for card in setup.party],
        seed=seed,
        games=games,
        wins=results["won"],
        losses=results["lost"],
        stalemates=results["stalemate"],
        win_rate=rate(results["won"], games),
        endings=commonest(counts["ending"].items()),
        checks=spread(counts["checks"]),
        challenges=[challenge(name, outcomes[name]) for name in in_order_met],
        escalations={
            it.name: rate(counts["escalated"][it.name], games) for it in pack.tracks if it.limit
        },
        heroes=list(map(hero, counts["down"])),
        telling_games={it: tally.extremes[it][1] for it in LETTERS if it in tally.extremes},
    )


class _Observer(Watcher):
    def __init__(self) -> None:
        self.tally = Tally()
        self._facing = ""
        self._checks = 0
        self._escalated: set[str] = set()

    def challenged(self, figure: Figure, challenge: Declared, text: str | None) -> None:
        self._facing = challenge.name

    def checked(self, pools: object, rolled: object, left: object, outcome: str) -> None:
        self._checks += 1
        self.tally.counts["outcomes"][self._facing, outcome] += 1

    def escalated(self, what: str, holder: Piece | None) -> None:
        if holder is None:
            self._escalated.add(what)

    def finish(self, table: Table, seed: int) -> None:
        assert table.outcome
        counts, (result, reason) = self.tally.counts, table.outcome
        counts["result"][result] += 1
        counts["ending"][reason] += 1
        counts["checks"][self._checks] += 1
        counts["escalated"].update(self._escalated)
        self.tally.outcomes += LETTERS[result]
        self.tally.nominate(result, 0, seed)
        for hero, card in zip(table.heroes, table.setup.party, strict=True):
            counts["down"][hero.name] += hero.down
            gained = (it.name for it in hero.statuses if it.name not in card.has)
            counts["statuses"].update((hero.name, name) for name in gained)
        self._checks, self._escalated = 0, set()
