"""Lays out the whole report."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from lu_lang import english
from lu_lang.compile.scope import Key
from lu_lang.diagnostics import SEVERITIES
from lu_lang.model.missions import Mission
from lu_lang.model.spelling import spell
from lu_lang.playtest.pooling import pooled
from lu_lang.playtest.results import Study
from lu_lang.playtest.statistics import Rate, rate
from lu_lang.report import tables
from lu_lang.report.advice import advice_on
from lu_lang.report.catalogue import face_of
from lu_lang.report.contents import Contents
from lu_lang.report.rendering import rendered
from lu_lang.rules.exploration import boss_of
from lu_lang.wording.palette import trait_colours

if TYPE_CHECKING:
    from lu_lang.report.plotting import Chart

_MOST_FINDINGS = 300


class Chapter(NamedTuple):
    mission: Mission
    appears: str | None
    study: Study | None
    charts: list["Chart"]


def report_html(contents: Contents) -> str:
    pack, studies = contents.pack, list(contents.games.studies.values())
    whole = pooled(studies) if studies else None
    faces = [face_of(card) for card in contents.cards]
    findings = sorted(contents.findings, key=lambda it: SEVERITIES.index(it.severity))
    finished = _finished(studies)
    return rendered(
        "report.html",
        pack,
        contents.links,
        report=contents,
        games=contents.games,
        advice=advice_on(contents),
        whole=whole,
        tallies=[_tally(studies, at) for at in range(len(whole.goals) if whole else 0)],
        overview=_overview(whole, trait_colours(pack)) if whole else [],
        chapters=[_chapter(contents, mission) for mission in contents.missions],
        findings=findings[:_MOST_FINDINGS],
        severities=Counter(it.severity for it in findings),
        coverage=tables.coverage(pack, contents.missions),
        finished=finished,
        quest_grid=tables.quest_grid(contents, finished),
        check_grids={it.name: tables.check_grids(it, odds) for it, odds in contents.checks},
        faces=faces,
        seen=_seen(studies),
        kinds=Counter(face.kind for face in faces),
    )


def _finished(studies: list[Study]) -> dict[str, dict[str, Rate]]:
    """How often the bots finished what they drew, by quest and then by mission."""
    found: dict[str, dict[str, Rate]] = {}
    for study in studies:
        for quest in study.best.quests:
            found.setdefault(quest.name, {})[study.best.mission] = quest.finished
    return found


def _seen(studies: list[Study]) -> dict[Key, Rate]:
    counts: Counter[Key] = Counter()
    for study in studies:
        counts.update({Key(it.kind, it.name): it.seen.count for it in study.best.cards})
    games = sum(study.best.games for study in studies)
    return {key: rate(count, games) for key, count in counts.items()}


def _tally(studies: list[Study], goal: int) -> str:
    """How one goal fares mission by mission."""
    met, missed, undecided = (
        [it.best.mission for it in studies if it.goals[goal].met is verdict]
        for verdict in (True, False, None)
    )
    sentences = [
        f"Taken one by one, it is clearly met in {len(met)} of the {len(studies)} missions."
    ]
    if missed:
        sentences.append(f"It is missed in {english.listed(map(english.quoted, missed), most=4)}.")
    if undecided:
        sentences.append(f"For {len(undecided)}, these games are too few to tell.")
    return " ".join(sentences)


def _overview(whole: Study, colours: dict[str, str]) -> list["Chart"]:
    from lu_lang.report import charts

    games = whole.best
    return _drawn(
        [
            charts.power_chart(games),
            charts.cost_chart(games),
            charts.policy_chart(whole),
            charts.room_chart(games, colours),
        ]
    )


def _chapter(contents: Contents, mission: Mission) -> Chapter:
    study, boss = contents.games.studies.get(mission.name), boss_of(contents.pack, mission)
    plans = contents.arrivals.get(mission.name, {})
    appears = spell(boss.appears) if boss and boss.appears else None
    if not (plans or study):
        return Chapter(mission, appears, study, [])
    # The studio's first pages have no charts, and so needn't wait for Matplotlib to load.
    from lu_lang.report import charts

    drawn = [charts.arrival_chart(mission, plans, study.best if study else None)]
    if study:
        drawn.append(charts.descent_chart(mission, study.best))
        # A lone mission's are already those of the whole game.
        if len(contents.games.studies) > 1:
            drawn += [charts.power_chart(study.best), charts.policy_chart(study)]
    return Chapter(mission, appears, study, _drawn(drawn))


def _drawn(attempts: Iterable["Chart | None"]) -> list["Chart"]:
    return [chart for chart in attempts if chart]
