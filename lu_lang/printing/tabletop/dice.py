"""A fair die for any faces: a cube where they share one evenly, and otherwise a long die.

The program's own custom dice come in six sizes only. A model of ours also lets one table say
both where a face is drawn and what it is worth.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, cos, pi, radians, sin, sqrt, tan
from typing import NamedTuple

from lu_lang.model.formulas import BLANK
from lu_lang.printing.lettering import Lettering, Sign, sign
from lu_lang.printing.press import Plate
from lu_lang.printing.rulebook import numbered_dice
from lu_lang.printing.stock import Stock

Point = tuple[float, float, float]

STOCK_SIDES = (4, 6, 8, 10, 12, 20)
"""The numbered dice that the program has."""
MOST_SIDES = 60
"""A solid may have 255 triangles to land on."""
_CELL = 256
_HALF = 0.4


class Side(NamedTuple):
    corners: Sequence[Point]
    """From the bottom left of its picture, anticlockwise."""
    turn: Point
    """The degrees about x, y and z that bring it to the top."""


@dataclass(frozen=True)
class CustomDie:
    name: str
    sign: Sign
    faces: list[tuple[str, list[Sign]]]
    """The words and the signs of each."""

    @property
    def is_cube(self) -> bool:
        return 6 % len(self.faces) == 0

    @property
    def shown(self) -> list[tuple[str, list[Sign]]]:
        """A long die needs an even number of sides, for one to be on top."""
        count = len(self.faces)
        return self.faces * (6 // count if self.is_cube else 1 + count % 2)

    @property
    def sides(self) -> list[Side]:
        if not self.is_cube:
            return list(_around(len(self.shown), self._length))
        # The program mirrors x as it reads a model.
        return [
            *_around(4, _HALF),
            *(Side(_end(x * _HALF), (0, 0, -90 * x)) for x in (1, -1)),
        ]

    @property
    def plate(self) -> Plate:
        """Its texture."""
        across, down = self._grid
        cell = (_CELL if self.is_cube else 2 * _CELL, _CELL)
        size = (across * cell[0], down * cell[1])
        face = {"layout": "die", "sign": self.sign, "across": across, "cell": cell}
        face["sides"] = [signs for _, signs in self.shown]
        return Plate(face, Stock(self.name, size, size, size))

    @property
    def model(self) -> bytes:
        """In Wavefront's OBJ format."""
        across, down = self._grid
        triangles: list[list[tuple[Point, tuple[float, float]]]] = []
        for at, side in enumerate(self.sides):
            row, column = divmod(at, across)
            spots = [((column + u) / across, 1 - (row + v) / down) for u, v in _SQUARE]
            a, b, c, d = zip(side.corners, spots, strict=True)
            triangles += [[a, b, c], [a, c, d]]
            if not self.is_cube:
                # Its ends are pointed, so that it can't stand on one.
                tip, plain = self._length + _HALF, (0.001, 0.999)
                for ends in ((d[0], (-tip, 0, 0), a[0]), (b[0], (tip, 0, 0), c[0])):
                    triangles.append([(point, plain) for point in ends])
        lines = []
        for at, triangle in enumerate(triangles):
            for point, spot in triangle:
                lines += [_line("v", point), _line("vt", spot)]
            lines.append(_line("vn", _normal(*(point for point, _ in triangle))))
            lines.append(
                "f " + " ".join(f"{n}/{n}/{at + 1}" for n in range(3 * at + 1, 3 * at + 4))
            )
        return "\n".join([*lines, ""]).encode()

    @property
    def _length(self) -> float:
        """Half of a long die's side, which is twice as long as it is wide."""
        return 2 * _HALF * tan(pi / len(self.shown))

    @property
    def _grid(self) -> tuple[int, int]:
        across = ceil(sqrt(len(self.shown)))
        return across, ceil(len(self.shown) / across)


_SQUARE = ((0, 1), (1, 1), (1, 0), (0, 0))


def custom_dice(lettering: Lettering) -> list[CustomDie]:
    """The pack's own, and the numbered ones that the program lacks."""

    def shown(words: Sequence[str]) -> tuple[str, list[Sign]]:
        drawn = (word for word in words if word != BLANK)
        signs = [lettering.symbols.get(word) or sign("bare", letters=word) for word in drawn]
        return " and ".join(words), signs

    dice = [
        CustomDie(
            f"{die.name} die",
            lettering.dice[die.name],
            [shown(face.shown) for face in die.faces for _ in range(face.count)],
        )
        for die in lettering.pack.dice
    ]
    for sides in sorted(numbered_dice(lettering.pack) - {*STOCK_SIDES}, key=lambda it: it or 0):
        numbers = range(1, sides + 1) if sides else (-1, 0, 1)
        faces = [shown([str(number)]) for number in numbers]
        dice.append(CustomDie(f"d{sides or 'F'}", sign("die", "#ffffff"), faces))
    return dice


def _around(count: int, length: float) -> Iterator[Side]:
    """The sides of a prism that lies along x."""
    radius = _HALF / cos(pi / count)
    for at in range(count):
        angle = 360 * at / count
        low, high = (radians(angle) + half * pi / count for half in (1, -1))
        corners = ((-length, low), (length, low), (length, high), (-length, high))
        yield Side([(x, radius * cos(a), radius * sin(a)) for x, a in corners], (-angle, 0, 0))


def _end(x: float) -> list[Point]:
    return [(x, -_HALF, x), (x, -_HALF, -x), (x, _HALF, -x), (x, _HALF, x)]


def _normal(a: Point, b: Point, c: Point) -> list[float]:
    u, v = ([end[at] - a[at] for at in range(3)] for end in (b, c))
    cross = [u[at - 2] * v[at - 1] - u[at - 1] * v[at - 2] for at in range(3)]
    return [part / sqrt(sum(it * it for it in cross)) for part in cross]


def _line(word: str, numbers: Sequence[float]) -> str:
    return " ".join([word, *(f"{number:z.5f}" for number in numbers)])
