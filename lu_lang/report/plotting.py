"""One small Matplotlib figure in the report's style, and its SVG."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lu_lang.graphs.style import INK, MUTED, RULE
from lu_lang.model.looks import COLOURS

BLUE, BAND, FAINT, PALE = COLOURS["blue"], "#cfe4f3", "#d5dbe4", "#b9c2cf"
_GRID = "#e7eaef"
_THEMED = {
    INK: "ink",
    MUTED: "muted",
    RULE: "edge",
    _GRID: "rule",
    BLUE: "blue",
    BAND: "band",
    FAINT: "faint",
    PALE: "pale",
}
"""The page's style sheet has a light and a dark colour for each of these."""
_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lu",
    "text.parse_math": False,
    "font.size": 10.5,
    "axes.edgecolor": RULE,
    "axes.labelcolor": MUTED,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": _GRID,
    "xtick.bottom": False,
    "ytick.left": False,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
}
_INCHES = (4.8, 2.9)
_LONGEST_LABEL = 18
# Ids would clash between charts, and this style sheet would reach the whole page.
_CLUTTER = re.compile(
    r'(?<=<g) id="[^"]*"|<style.*?</style>|<metadata>.*?</metadata>|<clipPath.*?</clipPath>'
    r'| clip-path="[^"]*"| xmlns(?::xlink)?="[^"]*"|font-family: [^;"]*;?',
    re.DOTALL,
)


class LegendEntry(NamedTuple):
    label: str
    colour: str
    shape: str
    """`block`, or a line's `solid`, `dashed` or `dotted`."""


class Chart(NamedTuple):
    title: str
    caption: str
    keys: list[LegendEntry]
    svg: str


@contextmanager
def plotting(across: str) -> Iterator["Plot"]:
    """The designer's own Matplotlib settings are set aside, so every report looks the same."""
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser draws the text, with fonts that Matplotlib needn't have.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield Plot(across)


class Plot:
    def __init__(self, across: str) -> None:
        self._figure = Figure(figsize=_INCHES)
        self._keys: list[LegendEntry] = []
        self.axes = self._figure.add_axes((0.12, 0.17, 0.86, 0.8), xlabel=across)
        self.axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
        self.axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
        self.axes.grid(axis="y")

    def key(self, label: str, colour: str, shape: str) -> None:
        self._keys.append(LegendEntry(label, _themed(colour), shape))

    def line(
        self, across: Sequence[int], up: Sequence[float], label: str, colour: str, dash: str
    ) -> None:
        self.axes.plot(across, up, color=colour, linestyle=dash, linewidth=2)
        self.key(label, colour, dash)

    def bars(self, labels: Sequence[str], lengths: Sequence[float], colours: list[str]) -> None:
        """Lying down, the first on top."""
        rows = range(len(labels))
        self.axes.set_position((0.3, 0.17, 0.68, 0.8))
        self.axes.barh(rows, lengths, color=colours, height=0.62)
        self.axes.set_yticks(rows, [_cut(label) for label in labels], color=INK, linespacing=1.1)
        self.axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        self.axes.invert_yaxis()
        self.axes.grid(False, axis="y")
        self.axes.grid(axis="x")

    def whole_heights(self) -> None:
        self.axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))

    def chart(self, title: str, caption: str) -> Chart:
        file = io.StringIO()
        self._figure.savefig(file, format="svg", transparent=True)
        svg = _CLUTTER.sub("", file.getvalue()[file.getvalue().index("<svg") :])
        svg = re.sub(r"(?<=\d\.\d\d)\d+", "", re.sub(r"\s*\n\s*", " ", svg))
        return Chart(title, caption, self._keys, _themed(svg))


def _themed(text: str) -> str:
    """Only where a colour stands alone or in a style, so that a label stays as it is."""
    colours = rf"(?:^|(?<=fill: )|(?<=stroke: ))(?:{'|'.join(_THEMED)})"
    return re.sub(colours, lambda colour: f"var(--{_THEMED[colour[0]]})", text)


def _cut(label: str) -> str:
    lines = label.split("\n")
    return "\n".join(
        it if len(it) <= _LONGEST_LABEL else it[: _LONGEST_LABEL - 1] + "…" for it in lines
    )
