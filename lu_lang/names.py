"""When two spellings are the same name, and which names are near one that is unknown."""

import re
import unicodedata
from collections.abc import Iterable

_PLAIN = str.maketrans("’‘ʼ“”„−–—‑", "'''\"\"\"----")
_ALIKE = 0.62
_MOST_COMPARISONS = 2_000_000
"""Past this, a pack with thousands of unknown names gets no more suggestions."""


def name_key(name: str) -> str:
    """A name without its letter case, accent encoding, curly marks or extra spaces."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name.translate(_PLAIN))
    return " ".join(name.casefold().split())


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", name_key(text))


def bare_name(word: str) -> str:
    """The one spelling of an unquoted name."""
    return unicodedata.normalize("NFC", word.lower())


def unspaced(name: str) -> str:
    return name_key(name).replace(" ", "").replace("-", "").replace("_", "")


class NearNames:
    """Finds the names that a misspelt one may stand for."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = sorted(set(names))
        self._keys = [unspaced(name) for name in self._names]
        self._comparisons = 0

    def to(self, name: str, misspelt_only: bool = False) -> list[str]:
        """At most three names, nearest first: misspellings, or else names that share much of it."""
        # Content with no mistakes never has to wait for this import.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA, Indel

        self._comparisons += len(self._keys)
        if self._comparisons > _MOST_COMPARISONS:
            return []
        key = unspaced(name)
        slips = min(3, (len(key) + 2) // 3)
        found = process.extract(key, self._keys, scorer=OSA.distance, score_cutoff=slips, limit=3)
        near = [self._names[at] for _, gap, at in found if gap < len(key) and gap == found[0][1]]
        if near or misspelt_only or len(key) < 3:
            return near
        pairs = zip(self._names, self._keys, strict=True)
        if near := [name for name, other in pairs if key in other or (other[3:] and other in key)]:
            return near[:3]
        alike = process.extract(key, self._keys, scorer=Indel.normalized_similarity, limit=3)
        return [self._names[at] for _, likeness, at in alike if likeness >= _ALIKE]


def near_names(name: str, names: Iterable[str]) -> list[str]:
    return NearNames(names).to(name)
