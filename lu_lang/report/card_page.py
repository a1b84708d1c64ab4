"""One card in the report's own views, as a small page for the studio's pane."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from lu_lang.analysis.bosses.summary import missions_of
from lu_lang.analysis.bosses.usual_plans import usual_arrivals
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.chances.prospects import Prospect
from lu_lang.analysis.exploration.survey import Survey
from lu_lang.authoring.browsing import card_of
from lu_lang.compile.packs import Compilation
from lu_lang.compile.scope import Key
from lu_lang.diagnostics import LuError
from lu_lang.graphs import views
from lu_lang.graphs.darkness import surveys_of
from lu_lang.graphs.rooms import line_picture
from lu_lang.model.base import Declared
from lu_lang.model.figures import Boss
from lu_lang.model.items import Base, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Tile
from lu_lang.playtest.playable import the_first
from lu_lang.report.card_facts import Examiner
from lu_lang.report.contents import Graph
from lu_lang.report.links import Links
from lu_lang.report.maps import map_pictures
from lu_lang.report.quest_odds import quest_odds
from lu_lang.report.rendering import rendered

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
    facts, charts, graphs = Examiner(pack, surveys).facts(card), _arrival(pack, card), []
    with suppress(LuError):
        pictures = _pictures(pack, card, surveys)
        graphs = [Graph(title, it.svg(links.in_graph)) for title, it in pictures.items()]
    page = partial(
        rendered,
        "card_page.html",
        pack,
        links,
        card=card,
        facts=facts,
        charts=charts,
        graphs=graphs,
    )
    if any(facts) or charts or graphs:
        yield page(prospects=None)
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


def _pictures(pack: Pack, card: Declared, surveys: Sequence[Survey]) -> dict[str, views.Picture]:
    if isinstance(card, Mission):
        [survey] = surveys_of(pack, [card])
        return map_pictures(survey) or {card.name: views.map_graph(pack, card.name)}
    if isinstance(card, Tile):
        homes = (it for it in surveys if card in it.dungeon.in_play)
        maps = next(map(map_pictures, homes), {}) if card.name in pack.named_rooms else {}
        return maps or {card.name: views.Picture(line_picture(pack, card))}
    if isinstance(card, Base) and card.slots:
        return {card.name: views.weapon_graph(pack, [card.name])}
    return {}
