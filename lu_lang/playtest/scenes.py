"""Many games of one scene, and how they went."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from lu_lang.bots.policies import BEST, Policy
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenes.playing import SceneSetup, prepare_scene
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import Table
from lu_lang.model.base import Declared
from lu_lang.model.playtests import BotName
from lu_lang.model.scenes import Challenge
from lu_lang.playtest.batches import Effort, Interrupted, play_batches
from lu_lang.playtest.observer import Notetaker
from lu_lang.playtest.statistics import Rate, Spread, rate, spread
from lu_lang.playtest.tally import LETTERS, Tally, commonest
from lu_lang.rules.dice_checks import needed_check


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
    bot: str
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


@dataclass(frozen=True)
class SceneTrial:
    scene: str
    party: tuple[str, ...]
    bot: BotName = "sensible"
    policy: Policy = BEST

    def setup(self, book: Rulebook) -> SceneSetup:
        return prepare_scene(book, self.scene, self.party)

    def observer(self, setup: Setup, tally: Tally) -> Notetaker:
        return _SceneObserver(tally)


def trial_of_scene(setup: SceneSetup, bot: BotName = "sensible") -> SceneTrial:
    return SceneTrial(setup.scene.name, tuple(hero.name for hero in setup.party), bot)


def simulate_scene(setup: SceneSetup, effort: Effort, bot: BotName = "sensible") -> SceneSimulation:
    """After Ctrl-C it raises `Interrupted`, with the games that were done."""
    result = None
    try:
        for tally in _tallies(setup, effort, bot, details=True):
            result = _summary(setup, bot, effort.seed, tally)
    except KeyboardInterrupt:
        raise Interrupted(result) from None
    assert result
    return result


def scene_outcomes(setup: SceneSetup, effort: Effort, bot: BotName = "sensible") -> str:
    """A letter for each game, in the order of their seeds."""
    return "".join(tally.outcomes for tally in _tallies(setup, effort, bot, details=False))


def _tallies(setup: SceneSetup, effort: Effort, bot: BotName, details: bool) -> Iterator[Tally]:
    trial = trial_of_scene(setup, bot)
    played = play_batches(setup.book.pack, [trial], effort, details, outcomes=not details)
    return (tally for _, tally in played)


def _summary(setup: SceneSetup, bot: BotName, seed: int, tally: Tally) -> SceneSimulation:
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
        bot=bot,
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


class _SceneObserver(Notetaker):
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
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
        counts, (result, _) = self.tally.counts, table.outcome
        counts["checks"][self._checks] += 1
        counts["escalated"].update(self._escalated)
        self.tally.nominate(result, 0, seed)
        for hero, card in zip(table.heroes, table.setup.party, strict=True):
            counts["down"][hero.name] += hero.down
            gained = (it.name for it in hero.statuses if it.name not in card.has)
            counts["statuses"].update((hero.name, name) for name in gained)
        self._checks, self._escalated = 0, set()
