"""Every claim of a pack, with the true value."""

from typing import NamedTuple

from lu_lang.claims.claims import judge
from lu_lang.claims.judging import Analyses
from lu_lang.model.claims import Claim
from lu_lang.model.playtests import Playtest
from lu_lang.model.spelling import spell
from lu_lang.workspace.loading import PackLike, loaded

_NOT_PLAYED = "No games were played: `--thorough` plays them."


class HeldClaim(NamedTuple):
    claim: str
    sentence: str
    holds: bool | None
    """None if it is undecided."""
    truth: str


def claims(pack: PackLike, name: str | None = None, play: bool = False) -> list[HeldClaim]:
    """One for each sentence of `that`, in all the claims or in the named one.

    A sentence about simulated games can take minutes, so it is left undecided unless `play`.
    """
    pack = loaded(pack)
    analyses = Analyses(pack, thorough=True)
    return [
        HeldClaim(claim.name, spell(sentence), *judge(analyses, claim, sentence))
        if play or not isinstance(sentence, Playtest)
        else HeldClaim(claim.name, spell(sentence), None, _NOT_PLAYED)
        for claim in (pack.claims if name is None else [pack.find(Claim, name)])
        for sentence in claim.that
    ]
