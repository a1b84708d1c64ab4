"""The kind that a person means by a word, in a command or at the head of a sheet."""

from collections.abc import Collection
from functools import cache

from lu_lang.diagnostics import UsageError
from lu_lang.english import did_you_mean, listed, plural, ticked
from lu_lang.model.kinds import CARD_KINDS, EVERYDAY_KINDS
from lu_lang.model.pack import SHELVES
from lu_lang.names import near_names, unspaced


def kind_named(typed: str, kinds: Collection[str] = CARD_KINDS, of: str = "declaration") -> str:
    """Raises `UsageError` unless the word stands for one of `kinds`."""
    if kind := kind_meant(typed, kinds):
        return kind
    meant = EVERYDAY_KINDS.get(kind_meant(typed, EVERYDAY_KINDS) or "", "")
    hints = did_you_mean(ticked([meant] if meant in kinds else near_names(typed, kinds)))
    every = f"The kinds are {listed(ticked(sorted(kinds)), most=len(kinds))}."
    raise UsageError(f"`{typed}` isn't a kind of {of}.", *(hints or [every]))


def kind_meant(typed: str, kinds: Collection[str]) -> str | None:
    """From its singular or its plural."""
    return _spellings(tuple(kinds)).get(loose_word(typed))


def shelf_of(kind: str) -> str:
    """What all the declarations of a kind are called, in a `Pack` and as a sheet."""
    return SHELVES[CARD_KINDS[kind]] if kind in CARD_KINDS else kind


def loose_word(word: str) -> str:
    """Without case, spacing, closing marks, or the u that American spelling drops."""
    return unspaced(word[:100]).strip(":?*\ufeff").replace("our", "or")


@cache
def _spellings(kinds: tuple[str, ...]) -> dict[str, str]:
    return {
        loose_word(word): kind for kind in kinds for word in (kind, plural(kind), shelf_of(kind))
    }
