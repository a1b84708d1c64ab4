"""Turns DOT into SVG, PNG or PDF, with the Graphviz inside pygraphviz."""

import re
import sys
from collections.abc import Callable
from html import unescape
from itertools import groupby
from math import sqrt

from lu_lang.diagnostics import UsageError
from lu_lang.graphs.canvas import FONTS, Canvas
from lu_lang.graphs.diagram import Diagram
from lu_lang.graphs.lettering import width_of
from lu_lang.model.base import Declared

ENDINGS = ("svg", "png", "pdf", "dot")
_DOTS_PER_INCH = 144
_MOST_PIXELS = 40_000_000
_LONGEST_SIDE = 30_000
# Regular and bold. These systems' own drawing takes a list of fonts as one unknown name.
_SYSTEM_FONTS = {"darwin": ("Helvetica", "Helvetica-Bold"), "win32": ("Arial", "Arial Bold")}
# Node names would show as tooltips, and ids would clash on a page with several pictures.
_CLUTTER = re.compile(r'<title>[^<]*</title>\n|<!--.*?-->\n| id="\w+" class="\w+"', re.DOTALL)
_BOLD = re.compile(r'(<text [^>]*font-family="[^"]*) Bold"(?: font-weight="bold")?')
_TEXT = re.compile(r'(<text [^>]*font-size="([\d.]+)"[^>]*)>([^<]*)')
_LATIN = re.compile(r"[ -ɏ‐-…−→←]{4,}")
_MARK = re.compile(r'(?=<g id="\w+" class="(?:node|edge)">|</g>\n</svg>)')
_NODE_NAME = re.compile(r"<g [^>]*>\n<title>(\w+)</title>")

Linker = Callable[[Declared, str], str]
"""Wraps the part of an SVG that stands for a card."""


def rendered(canvas: Canvas | Diagram, ending: str, link: Linker | None = None) -> bytes:
    if ending == "dot":
        return canvas.source.encode()
    try:
        import pygraphviz
    except ImportError:
        raise UsageError(
            "Pictures need pygraphviz, which isn't installed, and has no build for Windows on Arm.",
            "Write a .dot file, which any Graphviz can draw, or install lu in an x64 Python.",
        ) from None
    source = canvas.source
    if ending != "svg" and sys.platform in _SYSTEM_FONTS:
        regular, bold = _SYSTEM_FONTS[sys.platform]
        source = source.replace(f'fontname="{FONTS}"', f'fontname="{regular}"')
        source = source.replace(f'fontname="{FONTS} Bold"', f'fontname="{bold}"')
    graph = pygraphviz.AGraph(string=source)
    if isinstance(canvas, Canvas):
        graph.has_layout, size = True, canvas.size
    else:
        graph.layout("dot")
        _, _, right, top = map(float, graph.graph_attr["bb"].split(","))
        size = right, top
    if ending == "png":
        width, height = (side / 72 for side in size)
        fitting = min(sqrt(_MOST_PIXELS / width / height), _LONGEST_SIDE / max(width, height))
        graph.graph_attr["dpi"] = int(min(_DOTS_PER_INCH, fitting))
    data: bytes = graph.draw(format=ending)
    if ending != "svg":
        return data
    return _tidy(_linked(data.decode(), canvas, link) if link else data.decode()).encode()


def _linked(svg: str, canvas: Canvas | Diagram, link: Linker) -> str:
    def subject(mark: str) -> Declared | None:
        node = _NODE_NAME.match(mark)
        return canvas.subjects.get(node[1]) if node else None

    runs = ((card, "".join(marks)) for card, marks in groupby(_MARK.split(svg), subject))
    return "".join(link(card, marks) if card else marks for card, marks in runs)


def _tidy(svg: str) -> str:
    """Just the `svg` element, which stands as a file and inside a page alike."""
    svg = _CLUTTER.sub("", svg[svg.index("<svg") :])
    return _TEXT.sub(_held_to_its_width, _BOLD.sub(r'\1" font-weight="bold"', svg))


def _held_to_its_width(text: re.Match[str]) -> str:
    """A viewer that has only a wider font would let the words overrun their box."""
    tag, size, words = text.groups()
    if not _LATIN.fullmatch(unescape(words)):
        return text[0]
    width = width_of(unescape(words), float(size), "font-weight=" in tag)
    return f'{tag} textLength="{width:.0f}" lengthAdjust="spacingAndGlyphs">{words}'
