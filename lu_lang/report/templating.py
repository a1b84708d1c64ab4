"""How the report and the studio read their templates."""

from collections.abc import Callable

from jinja2 import Environment, PackageLoader, StrictUndefined

from lu_lang import english
from lu_lang.numerals import percent


def templates_of(package: str, *filters: Callable[..., object]) -> Environment:
    """A package's templates, which escape every value."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    words = (english.capitalised, english.counted, english.listed, english.plural, english.quoted)
    templates.filters.update({it.__name__: it for it in (*words, percent, *filters)})
    return templates
