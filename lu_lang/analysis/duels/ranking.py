"""The legal builds that deal the most to a target."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from lu_lang.analysis.duels.stage import Duel
from lu_lang.analysis.duels.strike import Striker
from lu_lang.analysis.weights import TooManyOutcomes, mean_of
from lu_lang.model import steps as s
from lu_lang.model.items import Attachment, Item, Weapon
from lu_lang.rules.builds import fits, offered_slots
from lu_lang.rules.gear import can_use

_STAGINGS = 15_000
_NARROWEST = 2


class Ranking(NamedTuple):
    builds: list[tuple[Duel, Fraction]]
    """With the mean damage of one attack: the best first, and among equals the fewest parts."""
    tried: int
    complete: bool
    """False if there were too many to try, so that only the best were built on."""


def rank_builds(
    striker: Striker,
    duel: Duel,
    chosen: Weapon | None,
    is_open: Callable[[Item], bool],
    progress: Callable[[int, int], None] | None = None,
) -> Ranking:
    """Every build of the chosen weapon, or the best of each weapon. Parts given stay on."""

    def usable(item: Item) -> bool:
        return is_open(item) and (duel.wielder is None or can_use(duel.wielder, item))

    parts = _telling_parts(striker, [part for part in striker.pack.attachments if usable(part)])
    weapons = [chosen] if chosen else [w for w in striker.pack.weapons if w.attack and usable(w)]
    builds, tried, complete = [], 0, True
    most_stagings = striker.stagings + _STAGINGS
    for done, weapon in enumerate(weapons):
        if progress:
            progress(done, len(weapons))
        share = (most_stagings - striker.stagings) * 4 // (len(weapons) - done + 3)
        ranking = _builds_of(striker, replace(duel, attack=weapon), weapon, parts, share)
        builds += ranking.builds[: None if len(weapons) == 1 else 1]
        tried, complete = tried + ranking.tried, complete and ranking.complete
    return Ranking(sorted(builds, key=_merit), tried, complete)


def _merit(build: tuple[Duel, Fraction]) -> tuple[Fraction, int]:
    return -build[1], len(build[0].parts)


def _telling_parts(striker: Striker, parts: Sequence[Attachment]) -> list[Attachment]:
    """Those that can change an attack. Of cards that read alike, as many as a weapon could take."""
    alike: dict[object, list[Attachment]] = {}
    for part in parts:
        traces = striker.traces(part)
        changes_roll = any(isinstance(step, s.RollModifier) for step in traces.parts)
        if part.slot and (part.tags or traces.steps_in or changes_roll):
            alike.setdefault((part.slot, part.tags, part.effect), []).append(part)
    most = max(
        (
            max(layout.count(slot) for slot in layout)
            for weapon in striker.pack.weapons
            if (layout := [socket.slot for mount in weapon.slots for socket in mount.sockets])
        ),
        default=0,
    )
    return [part for same in alike.values() for part in same[:most]]


def _builds_of(
    striker: Striker, bare: Duel, weapon: Weapon, parts: Sequence[Attachment], stagings: int
) -> Ranking:
    """Adds one part at a time: to every build so far or, if that is too much work, to the best."""
    slots = offered_slots(weapon)
    parts = [part for part in parts if part.slot in slots]
    fixed = tuple(part.slot or "" for part in bare.parts)
    can_take = cache(lambda wanted: fits(weapon, wanted))
    start, complete = striker.stagings, True
    builds: dict[tuple[int, ...], tuple[Duel, Fraction]] = {}
    builds[()] = (bare, mean_of(striker.damage(bare)))
    level: list[tuple[int, ...]] = [()]
    for size in range(len(weapon.slots) - len(fixed)):
        until = striker.stagings + (start + stagings - striker.stagings) * 2 // (
            len(weapon.slots) - size + 1
        )
        larger: list[tuple[int, ...]] = []
        for done, picked in enumerate(sorted(level, key=lambda it: -builds[it][1])):
            if done >= _NARROWEST and striker.stagings > until:
                complete = False
                break
            for at, part in enumerate(parts):
                build = tuple(sorted((*picked, at)))
                spare = build.count(at) + bare.parts.count(part) <= part.copies
                taken = tuple(sorted((*fixed, *(parts[it].slot or "" for it in build))))
                if build in builds or not spare or not can_take(taken):
                    continue
                duel = replace(bare, parts=(*bare.parts, *(parts[it] for it in build)))
                try:
                    builds[build] = (duel, mean_of(striker.damage(duel)))
                    larger.append(build)
                except TooManyOutcomes:
                    complete = False
        level = larger
    return Ranking(sorted(builds.values(), key=_merit), len(builds), complete)
