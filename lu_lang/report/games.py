"""The games that the bots play for a report."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import NamedTuple

from lu_lang.bots.choice import games_for
from lu_lang.diagnostics import ContentError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenes.playing import prepare_scene
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.playtests import BotName
from lu_lang.playtest import playable, runs, skill
from lu_lang.playtest.batches import Effort, playing
from lu_lang.playtest.results import Score, Study
from lu_lang.playtest.scenes import SceneSimulation, simulate_scene, trial_of_scene
from lu_lang.playtest.statistics import Rate, rate
from lu_lang.playtest.trials import Trial, suggested_party
from lu_lang.playtest.workers import open_workers

_GAMES_A_POLICY = 1_000
_GAMES_A_SCENE = 500
_POLICIES = 5
_SHARE_FOR_A_PARTY = 0.15
_GAMES_TO_KEEP_A_PROCESS = 50


class PartySize(NamedTuple):
    heroes: int
    missions: int
    won: Rate
    usually: Rate
    """By the suggested parties, in the same missions."""


@dataclass(frozen=True)
class Games:
    studies: dict[str, Study] = field(default_factory=dict)
    other_parties: tuple[Score, ...] = ()
    """The smallest and the largest that each mission allows."""
    scenes: tuple[SceneSimulation, ...] = ()
    bots: skill.SkillStudy | None = None
    unplayed: dict[str, str] = field(default_factory=dict)
    """The reason, for each mission or scene."""

    @property
    def count(self) -> int:
        studies = self.studies.values()
        scores = [*(it.best for it in studies), *(r.score for it in studies for r in it.rivals)]
        batches = [it.games for it in (*scores, *self.other_parties)]
        rows = self.bots.rows if self.bots else []
        batches += [it.total for row in rows for it in (row.novice, row.sensible, row.expert)]
        return sum(batches) + sum(scene.games for scene in self.scenes)

    @property
    def party_sizes(self) -> list[PartySize]:
        by_size = defaultdict(list)
        for score in self.other_parties:
            by_size[len(score.party)].append(score)
        return [
            PartySize(
                size,
                len(scores),
                _won(scores),
                _won([self.studies[it.mission].best for it in scores]),
            )
            for size, scores in sorted(by_size.items())
        ]


def _won(scores: Sequence[Score]) -> Rate:
    return rate(sum(it.wins for it in scores), sum(it.games for it in scores))


class Schedule(NamedTuple):
    bot: BotName = "sensible"
    games: int | None = None
    """None plays the usual number, and stops a rival exit policy once it is settled."""
    effort: Effort = Effort()
    compares_bots: bool = False


def play(pack: Pack, names: Sequence[str], schedule: Schedule) -> Generator[Games, None, None]:
    """The results so far, after each mission or scene."""
    bot, asked, effort, compares_bots = schedule
    missions = {name: pack.mission(name) for name in names if name in pack.named(Mission)}
    each = asked or games_for(bot, playable.shared_out(_GAMES_A_POLICY, len(missions)))
    few, a_scene = ceil(each * _SHARE_FOR_A_PARTY), asked or games_for(bot, _GAMES_A_SCENE)
    parties = {name: _other_parties(pack, mission) for name, mission in missions.items()}
    total = sum(
        _POLICIES * each + few * len(parties[it]) if it in missions else a_scene for it in names
    )
    # Missions that shared their shuffles would share luck, and together seem surer than they are.
    seeds = {mission.name: effort.seed + at for at, mission in enumerate(pack.missions)}
    done = Games()
    busy = ceil(total / games_for(bot, _GAMES_TO_KEEP_A_PROCESS))
    with open_workers(effort.jobs, effort.scheduler, busy), playing(total):
        for name in names:
            try:
                if name in missions:
                    trial = Trial(name, suggested_party(pack, missions[name]), bot=bot)
                    part = replace(effort, games=each, seed=seeds[name])
                    study = runs.study(pack, trial, part, stops_early=asked is None)
                    done = replace(done, studies=done.studies | {name: study})
                    trials = [replace(trial, party=party) for party in parties[name]]
                    scores = runs.score(pack, trials, replace(part, games=few))
                    done = replace(done, other_parties=(*done.other_parties, *scores))
                else:
                    setup = prepare_scene(Rulebook(pack), name)
                    scene = simulate_scene(setup, replace(effort, games=a_scene), bot)
                    done = replace(done, scenes=(*done.scenes, scene))
            except ContentError as error:
                who = " with every size of party" * (name in done.studies)
                reason = f"They couldn't play it{who}: {error.message}" if who else error.message
                done = replace(done, unplayed=done.unplayed | {name: reason})
            yield done
    if compares_bots and (played := [name for name in names if name not in done.unplayed]):
        everyone = [
            Trial(name, suggested_party(pack, missions[name]))
            if name in missions
            else trial_of_scene(prepare_scene(Rulebook(pack), name))
            for name in played
        ]
        found = skill.study_skill(pack, everyone, replace(effort, games=asked or skill.GAMES))
        yield replace(done, bots=found)


def _other_parties(pack: Pack, mission: Mission) -> list[tuple[str, ...]]:
    allowed = mission.party_size
    sizes = {allowed.low, min(allowed.high, len(pack.heroes))} - {
        len(suggested_party(pack, mission))
    }
    return [suggested_party(pack, mission, size) for size in sorted(sizes)]
