"""One card in the report's own views, as a small page for the studio's pane."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from lu_lang.analysis.bosses.summary import missions_of
from lu_lang.analysis.bosses.usual_plans import usual_arrivals
from lu_lang.analysis.dice.challenge_odds import odds_by_hero
from lu_lang.analysis.dice.usual_checks import usual_odds
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.chances.prospects import Prospect
from lu_lang.analysis.exploration.survey import Survey
from lu_lang.authoring.browsing import card_of
from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import key_of
from lu_lang.compile.scope import Key
from lu_lang.diagnostics import LuError
from lu_lang.graphs import views
from lu_lang.graphs.darkness import surveys_of
from lu_lang.graphs.rooms import line_picture
from lu_lang.model.base import Declared
from lu_lang.model.dice_checks import DiceCheck
from lu_lang.model.figures import Boss
from lu_lang.model.items import Base, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Tile
from lu_lang.model.scenes import Challenge, Scene
from lu_lang.playtest.playable import the_first
from lu_lang.report.card_facts import Examiner
from lu_lang.report.cells import Grid
from lu_lang.report.contents import Graph
from lu_lang.report.links import Links
from lu_lang.report.maps import map_pictures
from lu_lang.report.quest_odds import quest_odds
from lu_lang.report.rendering import rendered
from lu_lang.report.tables import challenge_grid, check_grids

if TYPE_CHECKING:
    from lu_lang.report.plotting import Chart


def card_pages(compilation: Compilation, key: Key) -> Iterator[str]:
    """Ever fuller ones, or none if there is nothing to say of it. It plays no games."""
    pack, card = compilation.pack, card_of(key, compilation)
    if card is None:
        return
    links = Links(compilation.places, (), None)
    missions = [pack.mission(name) for name in the_first([it.name for it in pack.missions], [])]
    surveys = surveys_of(pack, missions)
    facts, graphs = Examiner(pack, surveys).facts(card), []
    with suppress(LuError):
        pictures = _pictures(pack, card, surveys)
        graphs = [Graph(title, it.svg(links.in_graph)) for title, it in pictures.items()]
    grids: dict[str, Grid] = {}
    with suppress(LuError, TooManyOutcomes):
        # A check with a line missing may not hold together.
        grids.update(() if compilation.diagnostics else _odds_of_checks(compilation, card))
    users = sorted({it.owner for it in compilation.places.references if it.target == key} - {key})
    page = partial(
        rendered,
        "card_page.html",
        pack,
        links,
        card=card,
        facts=facts,
        graphs=graphs,
        grids=grids,
        users=users,
        charts=[],
        prospects=None,
    )
    if isinstance(card, Boss):
        yield page()  # Where cards move Darkness, its chart can take many seconds.
    if (charts := _arrival(pack, card)) or any(facts) or graphs or grids or users:
        yield page(charts=charts)
    if not isinstance(card, Quest):
        return
    prospects: dict[str, Prospect] = {}
    for some in (missions[:1], missions[1:]):
        with quest_odds(compilation, some, [card], 1) as odds:
            if found := odds().get(card.name):
                prospects |= found
                yield page(prospects=prospects)


def _arrival(pack: Pack, card: Declared) -> list["Chart"]:
    if not isinstance(card, Boss | Mission):
        return []
    from lu_lang.report.charts import arrival_chart

    mission = missions_of(pack, card)[0] if isinstance(card, Boss) else card
    try:
        chart = arrival_chart(mission, usual_arrivals(pack, mission), None)
    except TooManyOutcomes:
        return []
    return [chart] if chart else []


def _odds_of_checks(compilation: Compilation, card: Declared) -> Iterator[tuple[str, Grid]]:
    """A check's table, or the heroes' odds in a challenge or in each of a scene's."""
    pack = compilation.pack
    if isinstance(card, DiceCheck):
        yield from check_grids(card, usual_odds(pack, card, helps=5, hindrances=3)).items()
    challenges = [card] if isinstance(card, Challenge) else []
    if isinstance(card, Scene):
        named = {it.target for it in compilation.places.references if it.owner == key_of(card)}
        challenges = [it for it in pack.every(Challenge) if key_of(it) in named]
    for challenge in challenges:
        by_scene = defaultdict(list)
        for odds in odds_by_hero(pack, challenge):
            by_scene[odds.scene].append(odds)
        for scene, heroes in by_scene.items():
            if card is challenge or scene in (None, card.name):
                where = f", in {scene}" if scene and card is challenge else ""
                yield f"{challenge.name}{where}, with every help that fits", challenge_grid(heroes)


def _pictures(pack: Pack, card: Declared, surveys: Sequence[Survey]) -> dict[str, views.Picture]:
    if isinstance(card, Mission):
        [survey] = surveys_of(pack, [card])
        return map_pictures(survey) or {card.name: views.map_graph(pack, card.name)}
    if isinstance(card, Tile):
        homes = (it for it in surveys if card in it.dungeon.in_play)
        is_mapped = card.name in pack.named_rooms or any(way.to for way in card.exits)
        maps = next(map(map_pictures, homes), {}) if is_mapped else {}
        return maps or {card.name: views.Picture(line_picture(pack, card))}
    if isinstance(card, Base) and card.slots:
        return {card.name: views.weapon_graph(pack, [card.name])}
    return {}
