"""What each colour of a picture stands for."""

from fractions import Fraction

from lu_lang.model.looks import COLOURS
from lu_lang.model.values import Range
from lu_lang.wording.palette import blend, depth_of

PAPER = "#ffffff"
INK = "#1c2433"
MUTED = "#5b6472"
RULE = "#c9ced6"
WASH = "#f2f4f7"
DRAW = COLOURS["sky"]
TARGET = COLOURS["blue"]
ALARM = COLOURS["red"]
SAFE = "#e3eef0"
NO_TRAIT = "#9aa1ab"


def darkness_colour(darkness: int, scale: Range) -> str:
    return blend("#fbf3d5", INK, depth_of(darkness, scale))


def boss_colour(chance: Fraction) -> str:
    if chance in (0, 1):
        return "#7a2a00" if chance else SAFE
    return blend("#ffe7b8", ALARM, float(chance))


def change_colour(change: int) -> str:
    return INK if change > 0 else "#ffe9a3" if change < 0 else PAPER
