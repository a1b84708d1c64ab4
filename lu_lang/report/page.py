"""Fills the report's templates. Every value is escaped, but for the SVG that lu itself draws."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lu_lang import english
from lu_lang.diagnostics import SEVERITIES
from lu_lang.model.missions import Mission
from lu_lang.model.spelling import spell
from lu_lang.numerals import interval, percent
from lu_lang.playtest.pooling import pooled
from lu_lang.playtest.results import Study
from lu_lang.report import charts, tables
from lu_lang.report.catalogue import face_of
from lu_lang.report.contents import Contents
from lu_lang.report.plotting import Chart
from lu_lang.report.prose import prose
from lu_lang.rules.exploration import boss_of
from lu_lang.terminal.diagnostics import harmless
from lu_lang.terminal.simulation import outdone
from lu_lang.wording.palette import trait_colours

_MOST_FINDINGS = 300


class Chapter(NamedTuple):
    mission: Mission
    appears: str | None
    study: Study | None
    charts: list[Chart]


def report_html(contents: Contents) -> str:
    pack, studies = contents.pack, list(contents.studies.values())
    whole = pooled(studies) if studies else None
    colours = trait_colours(pack)
    faces = [face_of(card) for card in contents.cards]
    findings = sorted(contents.findings, key=lambda it: SEVERITIES.index(it.severity))
    templates = _templates()
    script = templates.get_template("search.js").render()
    page = templates.get_template("report.html").render(
        vars(contents),
        whole=whole,
        tallies=[_tally(studies, at) for at in range(len(whole.goals) if whole else 0)],
        overview=_overview(whole, colours) if whole else [],
        chapters=[_chapter(contents, mission) for mission in contents.missions],
        played=sum(it.best.games * (1 + len(it.rivals)) for it in studies)
        + sum(scene.games for scene in contents.scenes),
        findings=findings[:_MOST_FINDINGS],
        severities=Counter(it.severity for it in findings),
        coverage=tables.coverage(pack, contents.missions),
        quest_grid=tables.quest_grid(contents.quests, contents.missions),
        quest_troubles=tables.quest_troubles(contents.quests),
        check_grids={
            check.name: tables.check_grids(check, odds) for check, odds in contents.checks
        },
        faces=faces,
        kinds=Counter(face.kind for face in faces),
        colours=colours,
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return harmless(page)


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
        sentences.append(f"It is missed in {english.listed(missed, most=4)}.")
    if undecided:
        sentences.append(f"For {len(undecided)}, these games are too few to tell.")
    return " ".join(sentences)


def _overview(whole: Study, colours: dict[str, str]) -> list[Chart]:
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
    study, boss = contents.studies.get(mission.name), boss_of(contents.pack, mission)
    plans = contents.arrivals.get(mission.name, {})
    drawn = [charts.arrival_chart(mission, plans, study.best if study else None)]
    if study:
        drawn.append(charts.descent_chart(mission, study.best))
        # A lone mission's are already those of the whole game.
        if len(contents.studies) > 1:
            drawn += [charts.power_chart(study.best), charts.policy_chart(study)]
    appears = spell(boss.appears) if boss and boss.appears else None
    return Chapter(mission, appears, study, _drawn(drawn))


def _drawn(attempts: Iterable[Chart | None]) -> list[Chart]:
    return [chart for chart in attempts if chart]


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    words = (english.capitalised, english.counted, english.listed, english.plural)
    for function in (*words, percent, interval, outdone):
        templates.filters[function.__name__] = function
    templates.filters["prose"] = prose
    return templates
