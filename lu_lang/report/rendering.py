"""Fills a template. Every value is escaped, but for the SVG that lu itself draws."""

from base64 import b64encode
from functools import cache
from hashlib import sha256

from jinja2 import Environment
from markupsafe import Markup

from lu_lang.model.pack import Pack
from lu_lang.numerals import interval
from lu_lang.report import routes
from lu_lang.report.links import Links
from lu_lang.report.templating import templates_of
from lu_lang.terminal.diagnostics import harmless
from lu_lang.terminal.simulation import outdone
from lu_lang.wording.card_text import rules_text
from lu_lang.wording.palette import trait_colours


def rendered(template: str, pack: Pack, links: Links, /, **values: object) -> str:
    templates = _templates()
    script = templates.get_template("page.js").render()
    page = templates.get_template(template).render(
        values,
        pack=pack,
        links=links,
        colours=trait_colours(pack),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return harmless(page)


@cache
def _templates() -> Environment:
    of_quests = (routes.routes_of, routes.assumptions, routes.chance_cell)
    return templates_of("lu_lang.report", *of_quests, interval, outdone, rules_text)
