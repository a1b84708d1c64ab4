"""Every claim of a pack, with the true value."""

from lu_lang.questions.claims import HeldClaim, claims

__all__ = ["HeldClaim", "claims"]
