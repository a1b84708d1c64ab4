"""A DOT graph whose nodes and edges have fixed places. Lengths are points, and y grows downward."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import dist, sqrt
from typing import Literal

import graphviz

from lu_lang.graphs.lettering import width_of
from lu_lang.graphs.style import INK, PAPER
from lu_lang.model.base import Declared
from lu_lang.wording.palette import ink_on

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

_MARGIN = 32
FONTS = "Roboto,Helvetica,Arial,sans-serif"
_ARROW = 8
_ZOOM = 4
"""Graphviz spaces letters by whole pixels, so all is drawn large and then shrunk to size."""


class Canvas:
    """Later marks cover earlier ones. Shapes return their node, for `link`."""

    def __init__(self, name: str) -> None:
        self._graph = graphviz.Digraph(
            name,
            graph_attr={"layout": "nop2", "bgcolor": PAPER, "pad": _inches(_MARGIN * _ZOOM)},
            node_attr={"fontname": FONTS, "label": "", "margin": "0", "fixedsize": "shape"},
            edge_attr={"arrowsize": f"{_ARROW * _ZOOM / 10}"},
        )
        self._count = 0
        self._origin: Point = (0, 0)
        self.right = self.bottom = 0.0
        self.subjects: dict[str, Declared] = {}
        """The card that a node stands for, by the node's name."""

    @property
    def source(self) -> str:
        self._graph.graph_attr["size"] = ",".join(map(_inches, self.size))
        return str(self._graph.source)

    @property
    def size(self) -> Point:
        return self.right + 2 * _MARGIN, self.bottom + 2 * _MARGIN

    @contextmanager
    def moved(self, x: float, y: float) -> Iterator[None]:
        before = self._origin
        self._origin = (before[0] + x, before[1] + y)
        yield
        self._origin = before

    @contextmanager
    def about(self, card: Declared | None) -> Iterator[None]:
        """The marks that are made meanwhile stand for the card, so a page can link them."""
        first = self._count + 1
        yield
        self.subjects |= {f"n{at}": card for at in range(first, self._count + 1) if card}

    def text(
        self,
        at: Point,
        words: str,
        size: float = 11,
        colour: str = INK,
        align: Align = "left",
        bold: bool = False,
    ) -> float:
        """`at` is level with the middle of the letters. Returns about how wide they are."""
        width = width_of(words, size, bold)
        room = width * 1.08 + 2
        shift, ending = {"left": (1, r"\l"), "centre": (0, ""), "right": (-1, r"\r")}[align]
        if words:
            self._node(
                (at[0] + shift * room / 2, at[1]),
                (room, size),
                shape="plaintext",
                fixedsize="false",
                **_lettered(words, size, colour, bold, ending),
            )
        return width

    def shape(
        self,
        kind: str,
        centre: Point,
        size: Point,
        fill: str,
        *,
        edge: str | None = None,
        pen: float = 1,
        label: str = "",
        text_size: float = 10,
        bold: bool = False,
    ) -> str:
        words = _lettered(label, text_size, ink_on(fill), bold) if label else {}
        outline = {"color": edge or fill, "penwidth": f"{pen * _ZOOM if edge else 0:g}"}
        return self._node(
            centre, size, shape=kind, style="filled", fillcolor=fill, **outline, **words
        )

    def box(self, corner: Point, size: Point, fill: str, edge: str | None = None) -> str:
        centre = (corner[0] + size[0] / 2, corner[1] + size[1] / 2)
        return self.shape("box", centre, size, fill, edge=edge)

    def disc(
        self, centre: Point, radius: float, fill: str, label: str = "", edge: str | None = None
    ) -> str:
        size = (2 * radius, 2 * radius)
        return self.shape(
            "circle", centre, size, fill, edge=edge, pen=1.3, label=label, text_size=radius * 0.95,
            bold=True,
        )  # fmt: skip

    def hexagon(self, centre: Point, radius: float, fill: str, edge: str, pen: float = 1.5) -> str:
        """Flat-topped."""
        size = (2 * radius, sqrt(3) * radius)
        return self.shape("hexagon", centre, size, fill, edge=edge, pen=pen)

    def line(
        self,
        points: Sequence[Point],
        colour: str = INK,
        pen: float = 1,
        *,
        curved: bool = False,
        arrow: bool = False,
        link: tuple[str, str] | None = None,
    ) -> None:
        """A curve's points are those of a Bézier. `link` names the nodes that the line joins."""
        if link is None:
            anchor = self._node(points[0], (1, 1), shape="point", style="invis")
            link = (anchor, anchor)
        path = list(points)
        if not curved:
            path = [path[0], *(point for a, b in pairwise(path) for point in (a, b, b))]
        if arrow:
            # Graphviz widens a head with its pen, so the head is an edge of its own.
            end, before = path[-1], next(p for p in reversed(path) if p != path[-1])
            short = toward(end, before, _ARROW + 1)
            path = [short if point == end and at else point for at, point in enumerate(path)]
            head = " ".join([f"e,{self._place(end)}", *[self._place(short)] * 4])
            self._graph.edge(*link, pos=head, color=colour, penwidth=f"{_ZOOM}")
        course = " ".join(map(self._place, path))
        self._graph.edge(*link, pos=course, color=colour, penwidth=f"{pen * _ZOOM:.3g}", dir="none")

    def _node(self, centre: Point, size: Point, **attributes: str) -> str:
        self._count += 1
        self.right = max(self.right, self._origin[0] + centre[0] + size[0] / 2)
        self.bottom = max(self.bottom, self._origin[1] + centre[1] + size[1] / 2)
        name = f"n{self._count}"
        width, height = (_inches(length * _ZOOM) for length in size)
        self._graph.node(name, pos=self._place(centre), width=width, height=height, **attributes)
        return name

    def _place(self, point: Point) -> str:
        x, y = self._origin[0] + point[0], self._origin[1] + point[1]
        return f"{round(x * _ZOOM)},{round(-y * _ZOOM)}"


def _inches(points: float) -> str:
    return f"{points / 72:.2f}"


def toward(start: Point, end: Point, length: float) -> Point:
    share = length / dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _lettered(words: str, size: float, colour: str, bold: bool, ending: str = "") -> dict[str, str]:
    # Graphviz reads entities and backslashes in a label, and one in angle brackets as HTML.
    label = graphviz.nohtml(words.replace("&", "&amp;").replace("\\", "\\\\") + ending)
    face = {"fontname": f"{FONTS} Bold"} if bold else {}
    return {"label": label, "fontsize": f"{size * _ZOOM:.3g}", "fontcolor": colour, **face}
