"""Simulated playtests: bots play seeded games through the engine, and the games are counted.

`bot` is `novice`, `sensible` or `expert`. `games` is 1,000 unless given, or 50 for the expert.
`jobs` is the number of processes, or None for one a core. `scheduler` is a Dask address.
Ctrl-C raises `Interrupted`, whose `done` is the result so far, if there is one.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from math import comb, prod

from lu_lang import limits, progress
from lu_lang.bots.choice import games_for, make_bot, parse_bot
from lu_lang.bots.policies import Policy, parse_policy
from lu_lang.diagnostics import UsageError
from lu_lang.engine.game import Game
from lu_lang.engine.log import Recorder
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenes.playing import means_scene, prepare_scene
from lu_lang.model.figures import Hero
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.playtests import BotName
from lu_lang.playtest import runs, scenes, skill
from lu_lang.playtest.batches import Effort
from lu_lang.playtest.results import Score, Simulation, Study
from lu_lang.playtest.trials import Trial, suggested_party
from lu_lang.playtest.variants import Variant
from lu_lang.questions.varying import Values, Varier
from lu_lang.workspace.loading import PackLike, loaded

Party = Sequence[str] | int | None
"""Heroes' names, or a size for the mission's suggested party, or None for that party as it is."""


def simulate(
    pack: PackLike,
    mission: str | None = None,
    party: Party = None,
    policy: str = "best",
    settings: Values | None = None,
    outcomes: bool = False,
    *,
    bot: str = "sensible",
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Simulation:
    """All that a batch shows. `settings` may name cards' fields: `{'health of "Rat"': 12}`."""
    pack = loaded(pack)
    trial = trial_of(pack, mission, party, policy, settings, bot)
    effort = Effort(games_or_usual(games, [bot]), seed, jobs, scheduler)
    return runs.simulate(pack, trial, effort, outcomes)


def study(
    pack: PackLike,
    mission: str | None = None,
    party: Party = None,
    settings: Values | None = None,
    *,
    bot: str = "sensible",
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Study:
    """A batch for each of five exit policies on the same dungeons, and the design's goals."""
    pack = loaded(pack)
    trial = trial_of(pack, mission, party, "best", settings, bot)
    return runs.study(pack, trial, Effort(games_or_usual(games, [bot]), seed, jobs, scheduler))


def sweep(
    pack: PackLike,
    missions: Sequence[str] = (),
    parties: Sequence[Party] = (),
    policies: Sequence[str] = (),
    settings: Mapping[str, Sequence[object]] | None = None,
    outcomes: bool = False,
    *,
    bots: Sequence[str] = (),
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> list[Score]:
    """A batch for every combination, on the same seeds. By default, of every mission."""
    pack = loaded(pack)
    cards = [pack.mission(name) for name in missions] or pack.missions or [pack.mission()]
    ways = [parse_policy(policy) for policy in policies or ["best"]]
    players = [parse_bot(bot) for bot in bots or ["sensible"]]
    settings = settings or {}
    count = len(cards) * prod(map(len, settings.values()))
    _limit(count * len(parties or [None]) * len(ways) * len(players))
    varier, trials = Varier(pack), []
    with progress.task("Changing values", count) as changing:
        for card in cards:
            variants = []
            for values in product(*settings.values()):
                variants.append(varier.variant_of(dict(zip(settings, values, strict=True)), card))
                changing.advance()
            trials += [
                _trial(pack, card, party, way, variant, bot)
                for party, way, variant, bot in product(parties or [None], ways, variants, players)
            ]
    return runs.score(
        pack, trials, Effort(games_or_usual(games, bots), seed, jobs, scheduler), outcomes
    )


def simulate_scene(
    pack: PackLike,
    scene: str | None = None,
    party: Sequence[str] | None = None,
    settings: Values | None = None,
    *,
    bot: str = "sensible",
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> scenes.SceneSimulation:
    """Lets a bot play a scene many times. It adds every help that fits, and claims no other.

    `bot`, `games`, `seed`, `jobs`, `scheduler` and Ctrl-C are as for `simulate`.
    """
    varier = Varier(loaded(pack))
    for name in settings or ():
        if varier.address(name, None).is_setting:
            raise UsageError(f"`{name}` is for missions, and this is a scene.", "Leave it out.")
    pack = varier.variant_of(settings or {}, None).of(varier.pack)
    effort = Effort(games_or_usual(games, [bot]), seed, jobs, scheduler)
    return scenes.simulate_scene(
        prepare_scene(Rulebook(pack), scene, party), effort, parse_bot(bot)
    )


def compare_bots(
    pack: PackLike,
    missions: Sequence[str] = (),
    party: Party = None,
    settings: Values | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> skill.SkillStudy:
    """All three bots on the same games, 50 each by default. By default, of every mission.

    A scene can be named too. It points out where the expert gains far more than usual.
    """
    pack = loaded(pack)
    names: Sequence[str | None] = missions or [it.name for it in pack.missions]
    trials = [_mission_or_scene(pack, name, party, settings) for name in names or [None]]
    effort = Effort(skill.GAMES if games is None else games, seed, jobs, scheduler)
    return skill.study_skill(pack, trials, effort)


def _mission_or_scene(
    pack: Pack, name: str | None, party: Party, settings: Values | None
) -> Trial | scenes.SceneTrial:
    if not means_scene(pack, name):
        return trial_of(pack, name, party, settings=settings)
    if settings or isinstance(party, int):
        raise UsageError("Bots are compared in a scene as it is written, with heroes by name.")
    return scenes.trial_of_scene(prepare_scene(Rulebook(pack), name, party))


def simulated_game(
    pack: PackLike,
    seed: int,
    mission: str | None = None,
    party: Party = None,
    policy: str = "best",
    settings: Values | None = None,
    *,
    bot: str = "sensible",
) -> Game:
    """One game of a batch again, by a seed from its `telling_games`, ready to be told or saved."""
    pack = loaded(pack)
    trial = trial_of(pack, mission, party, policy, settings, bot)
    player = make_bot(trial.bot, trial.setup(Rulebook(pack)), trial.policy)
    game = Game(player.setup, seed, Recorder())
    game.play_out(player.player_of(game))
    return game


def games_or_usual(games: int | None, bots: Sequence[str], usual: int = Effort.games) -> int:
    """Unless told, as many as suit the slowest of the bots."""
    if games is not None:
        return games
    return min((games_for(parse_bot(bot), usual) for bot in bots), default=usual)


def every_party(pack: PackLike, size: int) -> list[tuple[str, ...]]:
    """Each set of so many different heroes, seated in order of name."""
    pack = loaded(pack)
    if not 1 <= size <= len(pack.heroes):
        raise UsageError(f"This pack's heroes make parties of 1 to {len(pack.heroes)}, not {size}.")
    _limit(comb(len(pack.heroes), size))
    return list(combinations([hero.name for hero in pack.heroes], size))


def trial_of(
    pack: Pack,
    mission: str | None = None,
    party: Party = None,
    policy: str = "best",
    settings: Values | None = None,
    bot: str = "sensible",
) -> Trial:
    card = pack.mission(mission)
    variant = Varier(pack).variant_of(settings or {}, card)
    return _trial(pack, card, party, parse_policy(policy), variant, parse_bot(bot))


def _trial(
    pack: Pack, mission: Mission, party: Party, policy: Policy, variant: Variant, bot: BotName
) -> Trial:
    pack = variant.of(pack)
    mission = pack.named(Mission)[mission.name]
    scale = mission.darkness_scale
    if policy.kind == "hold" and not scale.holds(policy.darkness):
        ends = f"{scale.low} to {scale.high}"
        raise UsageError(f"Darkness goes from {ends}, so {policy.darkness} is off the scale.")
    return Trial(mission.name, _heroes(pack, mission, party), policy, variant, bot)


def _heroes(pack: Pack, mission: Mission, party: Party) -> tuple[str, ...]:
    if party is None or isinstance(party, int):
        return suggested_party(pack, mission, party)
    names = [party] if isinstance(party, str) else party
    return tuple(pack.find(Hero, name).name for name in names)


def _limit(trials: int) -> None:
    if trials > (most := limits.SWEEP_COMBINATIONS):
        message = f"A sweep has at most {most:,} combinations, and this one has {trials:,}."
        raise UsageError(message, "Sweep fewer things at once.")
