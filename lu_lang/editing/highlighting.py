"""What editors colour, as patterns that Python, JavaScript and TextMate all read."""

from collections.abc import Iterable

from lu_lang.model.formulas import BLANK
from lu_lang.model.kinds import KINDS
from lu_lang.syntax.quotes import QUOTED
from lu_lang.syntax.tokens import keywords
from lu_lang.syntax.tree import VERBS
from lu_lang.syntax.values import RESERVED

_DICE = r"(?:\d*d\d+|\d+df)(?:!(?!=))?(?:(?:k[hl]?|d[hl])\d*)?(?:!(?!=))?(?!\w)"
NUMBER = rf"\b(?:{_DICE}|\d+(?:\.\d+)?)"
CONSTANTS = frozenset({"yes", "no", "none", BLANK})


def value_words() -> set[str]:
    return {*keywords(), *RESERVED} - CONSTANTS


def line_patterns() -> dict[str, str]:
    """For a highlighter that sees one line at a time and ignores case. The first to match wins."""
    return {
        "comment": "#.*",
        "text": QUOTED.replace("*+", "*"),
        "field": r"(?<![^{])\s*[^\W\d][\w -]{0,60}:",
        "kind": rf"^(?:{_any_of(VERBS)}\s+)?{_any_of(KINDS)}",
        "number": f"{NUMBER}|{_any_of(CONSTANTS)}",
        "word": _any_of(value_words()),
    }


def _any_of(words: Iterable[str]) -> str:
    return rf"\b(?:{'|'.join(sorted(words))})\b"
