"""The Darkness scale as the columns of a chart."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lu_lang.graphs.canvas import Canvas
from lu_lang.graphs.style import darkness_colour
from lu_lang.model.values import Range


class Axis(NamedTuple):
    scale: Range
    left: float
    step: float

    def x(self, darkness: float) -> float:
        return self.left + (darkness - self.scale.low + 0.5) * self.step

    @property
    def right(self) -> float:
        return self.x(self.scale.high + 0.5)

    def ruler(self, canvas: Canvas, y: float) -> None:
        """A strip of the numbers, shaded from light to dark."""
        for darkness in self.scale.numbers():
            fill = darkness_colour(darkness, self.scale)
            size = (self.step, 15)
            canvas.shape("box", (self.x(darkness), y), size, fill, label=str(darkness), text_size=9)

    def bands(self, canvas: Canvas, mask: int, top: float, height: float, fill: str) -> None:
        for low, high in self.runs(mask):
            corner = (self.x(low - 0.5) + 1, top)
            canvas.box(corner, ((high - low + 1) * self.step - 2, height), fill)

    def runs(self, mask: int) -> Iterator[tuple[int, int]]:
        for inside, run in groupby(self.scale.numbers(), lambda darkness: mask >> darkness & 1):
            if inside:
                numbers = list(run)
                yield numbers[0], numbers[-1]


def axis_of(scale: Range, left: float, width: float, least_step: float = 15) -> Axis:
    return Axis(scale, left, max(least_step, width / len(scale.numbers())))
