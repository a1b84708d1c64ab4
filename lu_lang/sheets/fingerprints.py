"""Short digests that tell whether a card has been edited. Its layout and case are no edit."""

import re
from base64 import b32encode
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from operator import itemgetter
from typing import NamedTuple

from lu_lang import limits
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.names import bare_name, name_key
from lu_lang.sheets.written import Comment, WrittenCard
from lu_lang.syntax.quotes import QUOTED, unquoted
from lu_lang.terminal.diagnostics import harmless

DIGEST_LENGTH = 9
_TOKEN = re.compile(rf"({QUOTED})|((?:\w|[\u0300-\u036f])+|\S)")
_DASHES = str.maketrans("−–—‑", "----")


class Fingerprint(NamedTuple):
    content: str
    comments: str


def digest(*parts: str) -> str:
    """It starts with a letter, so no spreadsheet takes it for a number."""
    data = "\0".join(parts).encode("utf-8", "surrogatepass")
    return "x" + b32encode(sha256(data).digest()[:5]).decode().lower()


@lru_cache(maxsize=limits.SHEET_ROWS)
def card_id(kind: str, name: str | None) -> str:
    return digest(kind, name_key(name or "") if kind in CARD_KINDS else "")


_NO_COMMENTS = digest()


def fingerprint(
    verb: str | None,
    name: str | None,
    values: Mapping[str, Sequence[str]],
    comments: Iterable[Comment],
) -> Fingerprint:
    fields = [f"{field}:{wording(*values[field])}" for field in sorted(values)]
    # Only the order of the comments about one thing counts.
    about = [(f"{field}:{wording(bullet)}", text) for text, (field, bullet) in comments]
    lines = [f"{anchor}\0{harmless(text)}" for anchor, text in sorted(about, key=itemgetter(0))]
    content = digest(verb or "", name or "", *fields)
    return Fingerprint(content, digest(*lines) if lines else _NO_COMMENTS)


def fingerprint_of(card: WrittenCard) -> Fingerprint:
    return fingerprint(card.declaration.verb, card.declaration.name, card.values, card.comments)


@lru_cache(maxsize=8192)
def wording(*values: str) -> str:
    """The same for values that differ only as `lu fmt` would change them, or in their bullets."""
    return " , ".join(
        " ".join(
            f'"{unquoted(text)}\0' if text else bare_name(word).translate(_DASHES)
            for text, word in _TOKEN.findall(value.removesuffix(","))
        )
        for value in values
    )
