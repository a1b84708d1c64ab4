"""Chances as bars in plain text."""

from collections.abc import Mapping
from fractions import Fraction

from lu_lang.analysis.dice.given import Given
from lu_lang.numerals import exact_percent, is_short, percent
from lu_lang.wording.plain_text import columns

_BAR = 30
_NEGLIGIBLE = Fraction(1, 10_000)
_LONGEST_TAIL = 10
"""More values than this, which together are negligible, share a row. Exploding dice have many."""


def bar(chance: Fraction, longest: Fraction) -> str:
    eighths = round(8 * _BAR * chance / longest)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def chart(heading: str, chances: Mapping[int, Fraction], rising: bool = False) -> list[str]:
    """With each value's chance or more or, if `rising`, its chance or less."""
    likeliest, below = max(chances.values()), Fraction()
    exact = all(is_short(chance) or chance == 1 for chance in chances.values())
    rows = [[heading, *[""] * exact, "Chance", "By then" if rising else "Or more", ""]]
    for at, (value, chance) in enumerate(chances.items()):
        total = percent(below + chance if rising else 1 - below)
        if not rising and 1 - below < _NEGLIGIBLE and len(chances) - at > _LONGEST_TAIL:
            rows.append([f"{value}..{max(chances)}", *[""] * exact, total, total, ""])
            break
        rows.append([str(value), *[str(chance)] * exact, percent(chance), total])
        rows[-1].append(bar(chance, likeliest))
        below += chance
    return columns(rows, left=[len(rows[0]) - 1])


def fractions_json(chances: Mapping[int, Fraction]) -> dict[str, str]:
    return {str(value): str(chance) for value, chance in chances.items()}


def given_lines(given: Given | None) -> list[str]:
    if given is None:
        return []
    return [f"Given {given.condition}, which is true {exact_percent(given.chance)} of the time."]


def given_json(given: Given | None) -> dict[str, str] | None:
    return given and {"condition": given.condition, "chance": str(given.chance)}
