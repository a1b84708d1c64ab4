"""The exit policies, and the words for them."""

import re
from dataclasses import dataclass
from typing import Literal

from lu_lang.diagnostics import UsageError
from lu_lang.english import did_you_mean, ticked
from lu_lang.names import name_key, near_names


@dataclass(frozen=True)
class Policy:
    kind: Literal["best", "random", "lighter", "darker", "hold"]
    darkness: int = 0
    """Where `hold` stays."""
    until: int | None = None
    """The last turn on which it does."""

    def __str__(self) -> str:
        if self.kind != "hold":
            return self.kind
        dive = "" if self.until is None else f" until turn {self.until}, then dive"
        return f"hold at {self.darkness}{dive}"


BEST, RANDOM = Policy("best"), Policy("random")
LIGHTER, DARKER = Policy("lighter"), Policy("darker")

_PLAIN = {str(policy): policy for policy in (BEST, RANDOM, LIGHTER, DARKER)}
_HOLD = re.compile(
    r"(?:hold|stay) (?:at )?(?:darkness )?(\d{1,6})"
    r"(?: until (?:turn )?(\d{1,6})(?:,? then dive)?)?"
)


def parse_policy(text: str) -> Policy:
    words = name_key(text).removeprefix("always ")
    if words in _PLAIN:
        return _PLAIN[words]
    if found := _HOLD.fullmatch(words):
        return Policy("hold", int(found[1]), int(found[2]) if found[2] else None)
    raise UsageError(
        f"There is no exit policy called `{text}`.",
        *did_you_mean(ticked(near_names(words, _PLAIN))),
        "The policies are `best`, `random`, `lighter`, `darker`, `hold at 8` and"
        " `hold at 8 until turn 7, then dive`, with any numbers.",
    )
