"""A DOT graph that Graphviz lays out, with a title above it and a legend below."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import graphviz

from lu_lang.graphs.canvas import FONTS
from lu_lang.graphs.lettering import wrapped
from lu_lang.graphs.style import INK, MUTED, PAPER
from lu_lang.model.base import Declared

_TEXT_WIDTH = 620


class Line(NamedTuple):
    words: str
    colour: str = INK
    size: float = 11
    bold: bool = False


def lines_of(line: Line, width: float) -> list[Line]:
    parts = wrapped(" ".join(line.words.split()), line.size, width, line.bold)
    return [line._replace(words=words) for words in parts if words]


def label(lines: Sequence[Line], align: str = "center", indent: int = 0) -> str:
    gap = f'<td width="{indent}"></td>' if indent else ""
    rows = "".join(f'<tr>{gap}<td align="{align}">{_text(line)}</td></tr>' for line in lines)
    return f'<<table border="0" cellspacing="0" cellpadding="1">{rows}</table>>' if rows else ""


def _text(line: Line) -> str:
    # Graphviz reads backslashes even in a label like this.
    words = escape(line.words).replace("\\", "\\\\")
    words = f"<b>{words}</b>" if line.bold else words
    return f'<font color="{line.colour}" point-size="{line.size:g}">{words}</font>'


class Diagram:
    def __init__(self, name: str) -> None:
        self._graph = graphviz.Digraph(
            name,
            graph_attr={"bgcolor": PAPER, "pad": "0.3", "fontname": FONTS, "labelloc": "t"}
            | {"labeljust": "l", "nodesep": "0.3", "ranksep": "0.25", "newrank": "true"},
            node_attr={"fontname": FONTS, "shape": "box", "margin": "0.16,0.04", "height": "0.3"},
            edge_attr={"fontname": FONTS, "color": MUTED, "arrowsize": "0.8", "penwidth": "1.3"},
        )
        self._nodes: dict[object, str] = {}
        self.subjects: dict[str, Declared] = {}
        """What each node stands for, by its name."""

    @property
    def source(self) -> str:
        return str(self._graph.source)

    def title(self, words: str, *paragraphs: Line) -> None:
        lines = [part for line in paragraphs for part in lines_of(line, _TEXT_WIDTH)]
        self._graph.graph_attr["label"] = label(
            [Line(words, INK, 22, True), *lines, Line(" ")], "left"
        )

    def node(self, key: object, lines: Sequence[Line], card: Declared | None, **looks: str) -> None:
        self.subjects |= {self._name(key): card} if card else {}
        self._graph.node(self._name(key), label(lines), **looks)

    def edge(self, start: object, end: object, lines: Sequence[Line] = (), **looks: str) -> None:
        # Graphviz sets a label against the middle of its line, where an arrowhead would hide it.
        words = label(lines, indent=6) or None
        self._graph.edge(self._name(start), self._name(end), words, **looks)

    def _name(self, key: object) -> str:
        return self._nodes.setdefault(key, f"n{len(self._nodes)}")
