"""A picture whose cards lead somewhere, for a page."""

from lu_lang.graphs.formats import Linker, rendered
from lu_lang.graphs.views import Picture
from lu_lang.workspace.fonts import with_fonts


def linked_svg(picture: Picture, link: Linker) -> str:
    with with_fonts():
        return rendered(picture._canvas, "svg", link).decode()
