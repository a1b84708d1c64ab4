"""The sentences of claims that take no time to judge: those that a plain `lu check` holds."""

from lu_lang.model.claims import Claim, Statement
from lu_lang.model.playtests import Playtest


def quick_sentences(claim: Claim) -> list[Statement]:
    return [] if claim.thorough else [it for it in claim.that if not isinstance(it, Playtest)]
