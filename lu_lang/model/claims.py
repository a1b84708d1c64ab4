"""Claims."""

from lu_lang.model.base import Declared


class Claim(Declared):
    """An intention of the designer's, which the checker holds."""

    keyword = "claim"
