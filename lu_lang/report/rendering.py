"""Fills a template. Every value is escaped, but for the SVG that lu itself draws."""

from base64 import b64encode
from functools import cache
from hashlib import sha256

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lu_lang import english
from lu_lang.model.pack import Pack
from lu_lang.numerals import interval, percent
from lu_lang.report import routes
from lu_lang.report.links import Links
from lu_lang.terminal.diagnostics import harmless
from lu_lang.terminal.simulation import outdone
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
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    words = (english.capitalised, english.counted, english.listed, english.plural, english.quoted)
    of_quests = (routes.routes_of, routes.assumptions, routes.chance_cell)
    for function in (*words, *of_quests, percent, interval, outdone):
        templates.filters[function.__name__] = function
    return templates
