"""About how much room words take, in the widest of the fonts that a viewer may use."""

from functools import cache
from unicodedata import east_asian_width

_LONGEST_NAME = 48


def width_of(words: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, words)) * size * (1.07 if bold else 1)


@cache
def _ems(letter: str) -> float:
    if letter in " iljtfI.,:;!'|/\\()[]-r":
        return 0.3
    if letter in "mwMW%@" or east_asian_width(letter) in "WF":
        return 0.87 if letter.isascii() else 1.1
    return 0.69 if letter.isupper() else 0.56


def short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def wrapped(words: str, size: float, width: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in words.split(" "):
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
