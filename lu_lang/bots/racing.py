"""Compares choices on the same dealt games, and drops those that fall behind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from lu_lang.bots.playouts import Playout
from lu_lang.engine.state.actions import Action

_MOST_DEALS = (16, 32, 64)
"""By the end of each heat. Only games that are quick to play get so far."""
_RIVALS_KEPT = (3, 1, 1)


class Terms(NamedTuple):
    work: int
    """For one heat, in choices made."""
    doubt: float
    """By how many standard errors a rival must lead in the end."""
    margin: float
    """What it must lead by beyond that, after each heat."""
    sight: int = 2000
    """How many choices a playout may take. If the very first needs more, the favourite wins."""
    content_with: float = float("inf")
    """So it does if that playout scores this much."""


@dataclass
class Runner:
    action: Action
    playouts: list[Playout] = field(default_factory=list)


Dealer = Callable[[int], Callable[[Action], Playout]]
"""Deals the game with that number, and gives what plays a choice out in it."""


def race(favourite: Runner, rivals: Sequence[Runner], deal: Dealer, terms: Terms) -> Runner:
    """The favourite wins unless a rival is clearly ahead. Each runner keeps its playouts."""
    deals = work = 0
    for heat, (most, kept) in enumerate(zip(_MOST_DEALS, _RIVALS_KEPT, strict=True), 1):
        begun = deals
        while deals == begun or (work < heat * terms.work and deals < most):
            play = deal(deals)
            deals += 1
            for runner in (favourite, *rivals):
                runner.playouts.append(playout := play(runner.action))
                work += playout.work
                if work == playout.work and _settles(playout, terms):
                    return favourite
        doubt = terms.doubt * (heat - 1) / (len(_MOST_DEALS) - 1)
        leads = [(_lead(rival, favourite, doubt), rival) for rival in rivals]
        leads.sort(key=lambda pair: -pair[0])
        rivals = [rival for lead, rival in leads[:kept] if lead > terms.margin]
        if not rivals:
            return favourite
    return rivals[0]


def _settles(first: Playout, terms: Terms) -> bool:
    return first.work > terms.sight or first.score >= terms.content_with


def _lead(rival: Runner, favourite: Runner, doubt: float) -> float:
    """Its mean lead, less some standard errors."""
    gaps = [a.score - b.score for a, b in zip(rival.playouts, favourite.playouts, strict=True)]
    count, mean = len(gaps), sum(gaps) / len(gaps)
    if count < 2:
        return mean
    return mean - doubt * sqrt(sum((gap - mean) ** 2 for gap in gaps) / (count - 1) / count)
