"""A field's value as one cell, and back.

Text that a spreadsheet would alter gets a leading apostrophe, as people type it there. The
rare text for which that isn't enough, such as a name that ends in a space, is `'"like this "`.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from lu_lang import limits
from lu_lang.english import quoted
from lu_lang.model.fields import FieldSpec
from lu_lang.sheets.worksheets import AlteredCell
from lu_lang.source import CONTROL
from lu_lang.syntax.characters import strange_character
from lu_lang.syntax.quotes import QUOTED, QUOTES, unquoted

AS_TEXT = "Format the column as text, and type the value again."
DATE = "The spreadsheet has turned this into a date.", f"{AS_TEXT} A range is safe as `3..9`."
ERROR = "This is a spreadsheet's error, not a value.", f"Mend its formula. Or else: {AS_TEXT}"
NO_CARD = re.compile(r"(?:grand |sub-?)?totals?:?|sum:?|average:?|[\W_]+|```\w*", re.IGNORECASE)
"""What stands in the name column of a row that is no card."""

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_ERROR = re.compile(r"#(?:[A-Z/0]+[!?]|N/[AV]|NV|#+)|Err:[0-9]{3}")
_DATE = re.compile(
    rf"[0-9]{{1,4}}([-/.])[0-9]{{1,2}}\1[0-9]{{1,4}}(?:[ T][0-9:]+)?"
    rf"|[0-9]{{1,2}}(?:[-/]|\. ?){_MONTH}(?:[-/ ][0-9]+)?|{_MONTH}[-/][0-9]+",
    re.IGNORECASE,
)
_NO_NUMBER = {
    re.compile(r"[0-9]+[-–/][0-9]+"): (
        "This could be a range, a date or a calculation.",
        "This field takes one value. For a calculation, put spaces around the sign.",
    ),
    re.compile(r"[0-9]{1,3}(?:[^\w\n+*/-][0-9]{3})+"): (
        "The mark in this number could group thousands, or start a fraction.",
        "Write a whole number in digits alone.",
    ),
    re.compile(r"n/a|nan|tb[acd]|-?inf(?:inity)?", re.IGNORECASE): (
        "This stands in for a value, but isn't one.",
        "Until the value is known, leave the cell empty.",
    ),
}
_LEFT_ALONE = re.compile(r"0|[1-9][0-9]{0,8}|[0-9]+\.\.[0-9]+")
_ALTERED = re.compile(
    rf"[-+=@＝＋－＠].*|[\W\d]*\d[\W\d]*(?:e[-+]?\d+|[ap]m?|{_MONTH}[\W\d]*)?|{_MONTH}[\W\d]+|true|false",
    re.IGNORECASE | re.DOTALL,
)
_QUOTED = re.compile(QUOTED)
_ENDS_A_VALUE = re.compile(f"[{{}}#{QUOTES}]")
_BULLET = re.compile(r"[-−–—•*]\s+")
_SPACED_OUT = re.compile(r"[^\w\s]")  # The formatter may put a space on each side.
_LONGEST = limits.LINE_CHARACTERS - 100


class UnreadableCell(Exception):
    """Has a message and a hint."""


def cell_of(values: Sequence[str], spec: FieldSpec) -> str:
    """`values` are the line after the colon and the bullets, as they are written."""
    if spec.form.rule != "quoted":
        return "\n".join(values)
    texts = _unquoted(values)
    if not spec.many:
        return texts[0]
    return "\n".join(text if _is_plain(text) else quoted(text) for text in texts) or "none"


def _is_plain(name: str) -> bool:
    odd = (
        {",", "\n"} & {*name} or name[:1] in QUOTES or name.lower() == "none" or _BULLET.match(name)
    )
    return name == name.strip() and not odd


@lru_cache(maxsize=8192)
def protected(text: str, *, csv: bool, name: bool = False) -> str:
    """The cell that comes back from a spreadsheet as this text."""
    # XlsxWriter takes text in <r> tags for markup, and `_x000B_` is an escape in a workbook.
    odd = text != text.strip() or text.startswith("<r>") or (name and NO_CARD.fullmatch(text))
    if odd or not text or "_x00" in text or bared(text) != text:
        return f'\'"{text}"'
    return "'" + text if _is_doubtful(text) or (csv and _gets_altered(text)) else text


def bared(cell: str) -> str:
    """Without what `protected` adds."""
    if not cell.startswith("'"):
        return cell
    if cell[1:2] == '"' and cell[2:].endswith('"'):
        return cell[2:-1]
    return cell[1:] if _is_doubtful(cell[1:]) or _gets_altered(cell[1:]) else cell


def _is_doubtful(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in (_ERROR, _DATE, *_NO_NUMBER))


def _gets_altered(text: str) -> bool:
    return bool(_ALTERED.fullmatch(text[:100])) and not _LEFT_ALONE.fullmatch(text)


def text_of(cell: str) -> str:
    """Raises `UnreadableCell`."""
    _refuse_altered(cell)
    return bared(cell)


def values_of(cell: str, spec: FieldSpec, is_name: Callable[[str], bool]) -> list[str]:
    """The inverse of `cell_of`. No value can reach past its own line. Raises `UnreadableCell`."""
    rule = spec.form.rule
    if rule == "quoted" and not spec.many:
        return [checked(quoted(text_of(cell)))]
    _refuse_altered(cell)
    if rule != "quoted" and _DATE.fullmatch(cell):
        raise UnreadableCell(*DATE)
    if rule == "formula" or rule == "whole":
        for pattern, complaint in _NO_NUMBER.items():
            if pattern.fullmatch(cell):
                raise UnreadableCell(*complaint)
    lines = [line for part in bared(cell).split("\n") if (line := part.strip())]
    if not spec.many:
        lines = [" ".join(lines)]
    elif rule != "exit":
        lines = [line[mark.end() :] if (mark := _BULLET.match(line)) else line for line in lines]
    if rule == "quoted":
        lines = [_quoted_names(line, is_name) for line in lines]
    return [checked(line) for line in lines]


def _quoted_names(line: str, is_name: Callable[[str], bool]) -> str:
    if line[0] in QUOTES or line.lower() == "none":
        return line
    names = [line] if is_name(line) else [name.strip() for name in line.split(",")]
    return ", ".join(quoted(name) for name in names if name)


def _refuse_altered(cell: str) -> None:
    if isinstance(cell, AlteredCell):
        raise UnreadableCell(cell.why, cell.hint)
    if _ERROR.fullmatch(cell):
        raise UnreadableCell(*ERROR)


def checked(value: str) -> str:
    """The value, if it is safe to put on a line of a file. Raises `UnreadableCell`."""
    bare = _QUOTED.sub("", value[: _LONGEST + 1])
    if len(value) + 2 * len(_SPACED_OUT.findall(bare)) > _LONGEST:
        raise UnreadableCell(
            f"This is longer than the limit of {_LONGEST:,} characters.", "Shorten it."
        )
    if (control := CONTROL.search(value)) and (strange := strange_character(control[0])):
        raise UnreadableCell(*strange[1:])
    if stray := _ENDS_A_VALUE.search(bare):
        raise UnreadableCell(f"`{stray[0]}` has no meaning here.", "Take it out.")
    if not value.strip(" ,"):
        raise UnreadableCell("There is no value in this.", "Empty the cell.")
    return value


def names_in(cell: str, spec: FieldSpec | None) -> list[str]:
    """The quoted names of a cell that lists some, or none if it can't be read."""
    try:
        return _unquoted(values_of(cell, spec, lambda _: False)) if spec else []
    except UnreadableCell:
        return []


def _unquoted(values: Sequence[str]) -> list[str]:
    return [unquoted(token) for value in values for token in _QUOTED.findall(value)]
