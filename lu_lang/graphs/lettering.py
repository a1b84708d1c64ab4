"""About how much room words take, in Helvetica and the fonts that are like it."""

from functools import cache
from unicodedata import east_asian_width

_LONGEST_NAME = 48
_EMS = {"ijl'|": 0.23, " \xa0·tfI.,:;!/\\[]": 0.28, '()-r"': 0.34, "cksvxyzJ": 0.5, "w": 0.73}
_EMS |= {"mMW%@": 0.87, "→←…—": 1}


def width_of(words: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, words)) * size * (1.07 if bold else 1)


@cache
def _ems(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.1
    usual = 0.69 if letter.isupper() else 0.56
    return next((ems for letters, ems in _EMS.items() if letter in letters), usual)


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
