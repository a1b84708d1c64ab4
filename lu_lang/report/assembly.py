"""Gathers all that the design report says: the checks, the analyses and the bots' games."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from lu_lang.analysis.bosses.usual_plans import usual_arrivals
from lu_lang.analysis.dice.usual_checks import usual_odds
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.authoring.browsing import entry_of
from lu_lang.bots.choice import games_for, parse_bot
from lu_lang.checks.check import Outside
from lu_lang.checks.running import run_checks
from lu_lang.claims.claims import judge
from lu_lang.claims.judging import Analyses
from lu_lang.claims.quick import quick_sentences
from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import key_of
from lu_lang.diagnostics import ContentError, LuError, UsageError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenes.playing import prepare_scene
from lu_lang.english import listed, quoted
from lu_lang.graphs import views
from lu_lang.model.base import Declared
from lu_lang.model.claims import Claim
from lu_lang.model.items import Base
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.playtests import BotName
from lu_lang.model.scenarios import Scenario
from lu_lang.model.spelling import spell
from lu_lang.playtest import playable, runs
from lu_lang.playtest.batches import Effort, Interrupted, playing
from lu_lang.playtest.pooling import pooled
from lu_lang.playtest.results import DesignGoal, Study
from lu_lang.playtest.scenes import SceneSimulation, simulate_scene
from lu_lang.playtest.trials import Trial, party_of
from lu_lang.report.catalogue import worth_showing
from lu_lang.report.contents import MOST_TRAITS, Contents, Graph, WrittenCard
from lu_lang.workspace.art import picture_fault
from lu_lang.workspace.finding import PathLike, enclosing_pack, pack_root
from lu_lang.workspace.loading import PackLike, Workspace, path_to
from lu_lang.workspace.ownership import refuse_to_replace, write_outputs

_GAMES_A_POLICY = 1_000
_GAMES_A_SCENE = 500
_POLICIES = 5
_MOST_CARDS = 5_000
_MOST_QUESTS = 100


@dataclass(frozen=True)
class Report:
    _contents: Contents

    @property
    def goals(self) -> list[DesignGoal]:
        """Over all the missions that were played."""
        return pooled(self.studies).goals if self.studies else []

    @property
    def studies(self) -> list[Study]:
        return list(self._contents.studies.values())

    @property
    def scenes(self) -> list[SceneSimulation]:
        return self._contents.scenes

    @property
    def left_out(self) -> list[str]:
        return self._contents.left_out

    @cached_property
    def html(self) -> str:
        from lu_lang.report.page import report_html

        return report_html(self._contents)

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Only lu's own, unedited report is replaced unforced."""
        vet_output(Path(path), force=force)
        write_outputs({Path(path): self.html}, force=force)


def vet_output(path: Path, *, force: bool) -> None:
    """Raises now for a path that `save` would refuse after all the games."""
    if path.suffix.lower() != ".html" or os.path.isdir(path):
        raise UsageError("A report is one file, whose name must end in .html.")
    refuse_to_replace([path], force=force)


def report(
    pack: PackLike = None,
    missions: Sequence[str] = (),
    games: int | None = None,
    *,
    bot: str = "sensible",
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Report:
    """`games` is for each mission and each exit policy, and 0 plays none.

    `bot`, `seed`, `jobs` and `scheduler` are as for `simulate`. Ctrl-C during the games
    raises `Interrupted`, whose `done` is the report with the missions that were finished.
    """
    playable.vet_games(games)
    player = parse_bot(bot)
    root = pack_root(path_to(pack))
    compilation = Workspace().load(root)
    content = compilation.pack
    findings = run_checks(compilation, outside=Outside(partial(picture_fault, root)))
    notes: list[str] = []
    everything = [it.name for it in (*content.missions, *content.scenes)]
    names = playable.named(content, missions) or playable.the_first(everything, notes)
    contents = Contents(
        content,
        title=content.name or root.stem,
        findings=findings,
        files={file: _file_name(file, root) for file in {it.file for it in findings}},
        missions=[content.named(Mission)[name] for name in names if name in content.named(Mission)],
        left_out=notes,
    )
    if len(content.traits) > MOST_TRAITS:
        notes.append(f"The heat map has {MOST_TRAITS} of the {len(content.traits):,} traits.")
    _add_cards(contents, compilation)
    _add_claims(contents)
    _add_odds(contents)
    _add_quests(contents)
    _add_graphs(contents)
    if not content.missions:
        notes.append("The pack has no mission, so there are no design goals or bosses to measure.")
    if names and games == 0:
        notes.append("No games were simulated, as none were asked for.")
    else:
        effort = Effort(seed=seed, jobs=jobs, scheduler=scheduler)
        _add_games(contents, playable.playable(content, names, notes), player, games, effort)
    return Report(contents)


def _file_name(shown: str, root: Path) -> str:
    """A report is mailed, so a path starts at its pack's folder."""
    path = Path(os.path.abspath(shown))
    home = enclosing_pack(path) or root
    return path.relative_to(home.parent).as_posix() if path.is_relative_to(home) else path.name


def _add_cards(contents: Contents, compilation: Compilation) -> None:
    declared = (it for it in contents.pack.every(Declared) if not isinstance(it, Scenario | Claim))
    cards = [WrittenCard(it, entry_of(key_of(it), compilation.places).fields) for it in declared]
    cards = worth_showing(cards)
    if len(cards) > _MOST_CARDS:
        contents.left_out.append(f"The catalogue has {_MOST_CARDS:,} of the {len(cards):,} cards.")
    contents.cards = cards[:_MOST_CARDS]


def _add_claims(contents: Contents) -> None:
    analyses = Analyses(contents.pack)
    contents.claims = [
        (claim.name, spell(sentence), *judge(analyses, claim, sentence))
        for claim in contents.pack.claims
        for sentence in quick_sentences(claim)
    ]


def _add_odds(contents: Contents) -> None:
    pack, notes = contents.pack, contents.left_out
    for mission in contents.missions:
        try:
            contents.arrivals[mission.name] = usual_arrivals(pack, mission)
        except TooManyOutcomes:
            notes.append(
                f"The boss's roll in {quoted(mission.name)} has too many outcomes to chart."
            )
    for check in pack.checks:
        try:
            contents.checks.append((check, usual_odds(pack, check, helps=5, hindrances=4)))
        except LuError as error:
            notes.append(f"The check `{check.name}` has no table of odds. {error.message}")


def _add_quests(contents: Contents) -> None:
    explorer, quests = Explorer(contents.pack), contents.pack.quests
    if len(quests) > _MOST_QUESTS and contents.missions:
        contents.left_out.append(f"The table has {_MOST_QUESTS} of the {len(quests):,} quests.")
    included = {
        it.name: {quest.name for quest in explorer.quests_of(it)} for it in contents.missions
    }
    for quest in quests[:_MOST_QUESTS] if contents.missions else ():
        contents.quests[quest.name] = {
            mission.name: explorer.quest(mission, quest)
            for mission in contents.missions
            if quest.name in included[mission.name]
        }


def _add_graphs(contents: Contents) -> None:
    pack = contents.pack
    mission = contents.missions[0].name if len(contents.missions) == 1 else None
    drawings: dict[str, tuple[object, Callable[[Pack, str | None], views.Picture]]] = {
        "Darkness": (contents.missions, views.darkness_graph),
        "Rooms": (pack.rooms, views.rooms_graph),
        "Quests": (contents.quests, views.quest_graph),
        "Weapons": (any(it.slots for it in pack.every(Base)), lambda *_: views.weapon_graph(pack)),
    }
    undrawn: dict[str, list[str]] = {}
    for title, (wanted, draw) in drawings.items():
        try:
            contents.graphs += [Graph(title, draw(pack, mission).svg())] if wanted else []
        except LuError as error:
            undrawn.setdefault(error.message, []).append(title)
    for reason, titles in undrawn.items():
        contents.left_out.append(f"There is no graph of {listed(titles, 'or')}. {reason}")


def _add_games(
    contents: Contents, names: list[str], bot: BotName, games: int | None, effort: Effort
) -> None:
    pack = contents.pack
    # Missions that shared their shuffles would share luck, and together seem surer than they are.
    seeds = {mission.name: effort.seed + at for at, mission in enumerate(pack.missions)}
    missions = [name for name in names if name in pack.named(Mission)]
    sizes = {
        name: _POLICIES
        * (games or games_for(bot, playable.shared_out(_GAMES_A_POLICY, len(missions))))
        if name in missions
        else games or games_for(bot, _GAMES_A_SCENE)
        for name in names
    }
    stuck = {}
    try:
        with playing(sum(sizes.values())):
            for name, size in sizes.items():
                try:
                    if name in missions:
                        part = replace(effort, games=size // _POLICIES, seed=seeds[name])
                        trial = Trial(name, party_of(pack, pack.mission(name)), bot=bot)
                        contents.studies[name] = runs.study(pack, trial, part)
                    else:
                        setup = prepare_scene(Rulebook(pack), name)
                        contents.scenes.append(
                            simulate_scene(setup, replace(effort, games=size), bot)
                        )
                except ContentError as error:
                    stuck[name] = error.message
    except KeyboardInterrupt:
        unplayed = names[len(contents.studies) + len(contents.scenes) + len(stuck) :]
        stuck |= dict.fromkeys(unplayed, "They were stopped with Ctrl-C.")
        raise Interrupted(Report(contents)) from None
    finally:
        contents.left_out += playable.unplayed(stuck)
