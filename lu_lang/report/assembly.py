"""Gathers all that the design report says: the checks, the analyses and the bots' games."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from lu_lang import progress
from lu_lang.analysis.bosses.usual_plans import usual_arrivals
from lu_lang.analysis.dice.usual_checks import usual_odds
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.survey import Survey
from lu_lang.authoring.browsing import entry_of
from lu_lang.bots.choice import parse_bot
from lu_lang.checks.check import Outside
from lu_lang.checks.running import run_checks
from lu_lang.claims.claims import judge
from lu_lang.claims.judging import Analyses
from lu_lang.claims.quick import quick_sentences
from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import key_of
from lu_lang.diagnostics import Diagnostic, LuError, UsageError, in_reading_order
from lu_lang.english import listed, quoted
from lu_lang.graphs import views
from lu_lang.graphs.darkness import surveys_of, surveys_picture
from lu_lang.model.base import Declared
from lu_lang.model.claims import Claim
from lu_lang.model.items import Base
from lu_lang.model.missions import Mission
from lu_lang.model.scenarios import Scenario
from lu_lang.model.spelling import spell
from lu_lang.playtest import playable
from lu_lang.playtest.batches import Effort, Interrupted
from lu_lang.playtest.pooling import pooled
from lu_lang.playtest.results import DesignGoal, Study
from lu_lang.playtest.scenes import SceneSimulation
from lu_lang.playtest.skill import SkillStudy
from lu_lang.report.advice import Advice, advice_on
from lu_lang.report.card_facts import Examiner
from lu_lang.report.catalogue import worth_showing
from lu_lang.report.contents import MOST_TRAITS, Contents, Graph, WrittenCard
from lu_lang.report.games import Schedule, play
from lu_lang.report.links import Links
from lu_lang.report.maps import map_pictures
from lu_lang.report.quest_odds import quest_odds
from lu_lang.report.stamp import stamp_of
from lu_lang.workspace.art import picture_fault
from lu_lang.workspace.finding import PathLike, pack_root
from lu_lang.workspace.loading import PackLike, Workspace, path_to
from lu_lang.workspace.ownership import refuse_to_replace, write_outputs

_MOST_CARDS = 5_000
_MOST_CARDS_WITH_ODDS = 1_000
_MOST_QUESTS = 100
_NO_MISSION = "The pack has no mission, so there are no design goals or bosses to measure."
_USUAL_GAMES = Schedule()


@dataclass(frozen=True)
class Report:
    _contents: Contents

    @property
    def advice(self) -> list[Advice]:
        """What to change, the weightiest first."""
        return advice_on(self._contents)

    @property
    def goals(self) -> list[DesignGoal]:
        """Over all the missions that were played."""
        return pooled(self.studies).goals if self.studies else []

    @property
    def studies(self) -> list[Study]:
        return list(self._contents.games.studies.values())

    @property
    def scenes(self) -> list[SceneSimulation]:
        return list(self._contents.games.scenes)

    @property
    def bots(self) -> SkillStudy | None:
        return self._contents.games.bots

    @property
    def mistakes(self) -> list[Diagnostic]:
        """What doesn't compile. The report is of the pack without it."""
        return in_reading_order(self._contents.compilation.diagnostics)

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
    all_bots: bool = False,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Report:
    """`games` is for each mission and each exit policy, and 0 plays none.

    `bot`, `seed`, `jobs` and `scheduler` are as for `simulate`, and `all_bots` adds
    `compare_bots`. Ctrl-C during the games raises `Interrupted`, whose `done` is the report with
    the missions that were finished.
    """
    playable.vet_games(games)
    effort = Effort(seed=seed, jobs=jobs, scheduler=scheduler)
    schedule = Schedule(parse_bot(bot), games, effort, all_bots)
    root = pack_root(path_to(pack))
    *_, whole = unfolding_report(Workspace().compile(root), root, missions, schedule)
    return whole


def unfolding_report(
    compilation: Compilation,
    root: Path,
    missions: Sequence[str] = (),
    schedule: Schedule = _USUAL_GAMES,
    *,
    sources: bool = False,
) -> Iterator[Report]:
    """Ever fuller reports, of which the last is whole. `sources` is for the studio: see `Links`."""
    pack = compilation.pack
    notes: list[str] = []
    everything = [it.name for it in (*pack.missions, *pack.scenes)]
    names = playable.named(pack, missions) or playable.the_first(everything, notes)
    chosen = [pack.mission(name) for name in names if name in pack.named(Mission)]
    quests = pack.quests[:_MOST_QUESTS] if chosen else ()
    if quests and len(pack.quests) > _MOST_QUESTS:
        notes.append(f"The table has {_MOST_QUESTS} of the {len(pack.quests):,} quests.")
    with quest_odds(compilation, chosen, quests, schedule.effort.jobs) as odds:
        contents = _checked(compilation, root, chosen, notes, sources)
        surveys = surveys_of(pack, chosen)
        for add in (_add_graphs, _add_facts, _add_odds):
            yield _so_far(contents)
            add(contents, surveys)
        if not pack.missions:
            notes.append(_NO_MISSION)
        if quests:
            yield _so_far(contents)
            contents.quests = odds()
    if names and schedule.games == 0:
        notes.append("No games were simulated, as none were asked for.")
    elif names and pack.checks and compilation.diagnostics:
        notes.append("No games were simulated, as a mistake may have left a check incomplete.")
    elif names := playable.playable(pack, names, notes):
        yield _so_far(contents)
        yield from _with_games(contents, names, schedule)
    yield Report(replace(contents, is_finished=True))


def _so_far(contents: Contents) -> Report:
    return Report(replace(contents, left_out=[*contents.left_out]))


def _with_games(contents: Contents, names: list[str], schedule: Schedule) -> Iterator[Report]:
    notes = contents.left_out
    try:
        with closing(play(contents.pack, names, schedule)) as results:
            for count, contents.games in enumerate(results, 1):
                # A page takes time to draw, so only after the first, second, fourth...
                if count.bit_count() == 1 and count < len(names):
                    yield _so_far(contents)
    except KeyboardInterrupt:
        games = contents.games
        tried = {*games.studies, *games.unplayed, *(it.scene for it in games.scenes)}
        stopped = {name: "They were stopped with Ctrl-C." for name in names if name not in tried}
        notes += playable.unplayed(games.unplayed | stopped)
        raise Interrupted(Report(replace(contents, is_finished=True))) from None
    notes += playable.unplayed(contents.games.unplayed)


def _checked(
    compilation: Compilation, root: Path, missions: list[Mission], notes: list[str], sources: bool
) -> Contents:
    pack, places = compilation.pack, compilation.places
    declared = (it for it in pack.every(Declared) if not isinstance(it, Scenario | Claim))
    cards = worth_showing(WrittenCard(it, entry_of(key_of(it), places).fields) for it in declared)
    if len(cards) > _MOST_CARDS:
        notes.append(f"The catalogue has {_MOST_CARDS:,} of the {len(cards):,} cards.")
        del cards[_MOST_CARDS:]
    if len(pack.traits) > MOST_TRAITS:
        notes.append(f"The heat map has {MOST_TRAITS} of the {len(pack.traits):,} traits.")
    on_page = [*missions, *pack.quests[:_MOST_QUESTS], *(it.card for it in cards)]
    return Contents(
        compilation,
        pack.name or root.stem,
        stamp_of(compilation, root),
        Links(places, map(key_of, on_page), None if sources else root),
        run_checks(compilation, outside=Outside(partial(picture_fault, root))),
        missions,
        cards,
        notes,
    )


def _add_facts(contents: Contents, surveys: Sequence[Survey]) -> None:
    examiner = Examiner(contents.pack, surveys)
    cards = [it.card for it in contents.cards[:_MOST_CARDS_WITH_ODDS]]
    if len(cards) < len(contents.cards):
        contents.left_out.append(f"Only the first {len(cards):,} cards have their odds.")
    facts = {}
    for card in progress.each("Working out cards' odds", cards):
        facts[key_of(card)] = examiner.facts(card)
    contents.facts = facts


def _add_claims(contents: Contents, explorer: Explorer | None) -> None:
    """With a mistake in the pack, a claim could fail for that reason alone."""
    analyses = Analyses(contents.pack, like=explorer)
    contents.claims = [
        (claim.name, spell(sentence), *judge(analyses, claim, sentence))
        for claim in (() if contents.compilation.diagnostics else contents.pack.claims)
        for sentence in quick_sentences(claim)
    ]


def _add_odds(contents: Contents, surveys: Sequence[Survey]) -> None:
    _add_claims(contents, surveys[0].explorer if surveys else None)
    pack, notes = contents.pack, contents.left_out
    for mission in contents.missions:
        try:
            contents.arrivals = contents.arrivals | {mission.name: usual_arrivals(pack, mission)}
        except TooManyOutcomes:
            notes.append(
                f"The boss's roll in {quoted(mission.name)} has too many outcomes to chart."
            )
    for check in pack.checks:
        if contents.compilation.diagnostics:
            notes.append(f"The check `{check.name}` has no table of odds until the pack is mended.")
            continue
        try:
            odds = usual_odds(pack, check, helps=5, hindrances=4)
            contents.checks = [*contents.checks, (check, odds)]
        except LuError as error:
            notes.append(f"The check `{check.name}` has no table of odds. {error.message}")


def _add_graphs(contents: Contents, surveys: Sequence[Survey]) -> None:
    pack, missions = contents.pack, contents.missions
    mission = missions[0].name if len(missions) == 1 else None
    drawings: dict[str, Callable[[], views.Picture]] = {}
    if entered := [it for it in surveys if it.explorer.games(it.dungeon.mission)]:
        drawings["Darkness"] = lambda: views.Picture(surveys_picture(entered, pack.quests))
    maps = [map_pictures(survey) for survey in surveys]
    if pack.rooms and not (maps and all(maps)):
        drawings["Rooms"] = partial(views.rooms_graph, pack, mission)
    if any(it.slots for it in pack.every(Base)):
        drawings["Weapons"] = partial(views.weapon_graph, pack)
    for pictures in maps:
        drawings |= {title: partial(pictures.__getitem__, title) for title in pictures}
    undrawn: dict[str, list[str]] = {}
    for title, draw in progress.each("Drawing graphs", drawings.items()):
        try:
            contents.graphs = [*contents.graphs, Graph(title, draw().svg(contents.links.in_graph))]
        except TooManyOutcomes:
            undrawn.setdefault("A boss's formula rolls too many dice.", []).append(title)
        except LuError as error:
            undrawn.setdefault(error.message, []).append(title)
    for reason, titles in undrawn.items():
        contents.left_out.append(f"There is no graph of {listed(titles, 'or')}. {reason}")
