"""Turns DOT into SVG, PNG or PDF, with the Graphviz inside pygraphviz."""

import re
from math import sqrt

import pygraphviz

from lu_lang.graphs.canvas import Canvas

ENDINGS = ("svg", "png", "pdf", "dot")
_DOTS_PER_INCH = 144
_MOST_PIXELS = 40_000_000
_LONGEST_SIDE = 30_000
# Node names would show as tooltips, and ids would clash on a page with several pictures.
_CLUTTER = re.compile(r'<title>[^<]*</title>\n|<!--.*?-->\n| id="\w+" class="\w+"', re.DOTALL)
_BOLD = re.compile(r'(<text [^>]*font-family="[^"]*) Bold"(?: font-weight="bold")?')


def rendered(canvas: Canvas, ending: str) -> bytes:
    if ending == "dot":
        return canvas.source.encode()
    graph = pygraphviz.AGraph(string=canvas.source)
    graph.has_layout = True
    if ending == "png":
        width, height = (side / 72 for side in canvas.size)
        fitting = min(sqrt(_MOST_PIXELS / width / height), _LONGEST_SIDE / max(width, height))
        graph.graph_attr["dpi"] = int(min(_DOTS_PER_INCH, fitting))
    data: bytes = graph.draw(format=ending)
    return _tidy(data.decode()).encode() if ending == "svg" else data


def _tidy(svg: str) -> str:
    """Just the `svg` element, which stands as a file and inside a page alike."""
    svg = _CLUTTER.sub("", svg[svg.index("<svg") :])
    return _BOLD.sub(r'\1" font-weight="bold"', svg)
