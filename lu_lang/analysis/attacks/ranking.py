"""The legal builds that deal the most to a target."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from lu_lang import limits, progress
from lu_lang.analysis.attacks.stage import Duel
from lu_lang.analysis.attacks.strike import Striker, cards_in
from lu_lang.analysis.dice.weights import TooManyOutcomes, mean_of
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Phrase
from lu_lang.model.fields import phrases
from lu_lang.model.items import Attachment, Item, Weapon
from lu_lang.model.values import Card
from lu_lang.rules.builds import fits, offered_slots
from lu_lang.rules.gear import can_use
from lu_lang.rules.wear import changes_attack

_STAGINGS = 15_000
_STAGINGS_EACH = 200
"""What each weapon may take on top, in a pack with a great many."""
_MOST_UNWORKABLE = 5
_USUAL_SLOTS = 5
"""With more, each build is slower to try, so fewer are."""

Build = tuple[Duel, Fraction]


class Ranking(NamedTuple):
    builds: list[Build]
    """With the mean damage of one attack: the best first, and among equals the fewest parts."""
    tried: int
    complete: bool
    """False if there were too many to try, so that only the best were built on."""
    unknown: tuple[str, ...]
    """Cards whose triggers gave some builds too many outcomes. Such builds aren't ranked."""


def rank_builds(
    striker: Striker, duel: Duel, chosen: Weapon | None, is_open: Callable[[Item], bool]
) -> Ranking:
    """Every build of the chosen weapon, or the best of each weapon. Parts given stay on."""

    def usable(item: Item) -> bool:
        return is_open(item) and (duel.wielder is None or can_use(duel.wielder, item))

    parts = _telling_parts(striker, [part for part in striker.pack.attachments if usable(part)])
    weapons = [chosen] if chosen else [w for w in striker.pack.weapons if w.attack and usable(w)]
    builds: list[Build] = []
    tried, complete = 0, True
    unworkable: list[set[str]] = []
    most_stagings = striker.stagings + _STAGINGS
    for done, weapon in enumerate(progress.each("Ranking builds", weapons)):
        share = (most_stagings - striker.stagings) * 4 // (len(weapons) - done + 3)
        share //= max(1, len(weapon.slots) - _USUAL_SLOTS)
        start = striker.stagings
        rough, all_tried = _builds_of(striker, replace(duel, attack=weapon), weapon, parts, share)
        scored = _scored(striker, rough, start + share, unworkable)
        allowance = limits.ATTACKS_PLAYED * (1 + len(unworkable)) + _STAGINGS_EACH * done
        if striker.stagings > most_stagings + allowance or len(unworkable) > _MOST_UNWORKABLE:
            raise TooManyOutcomes
        builds += scored[: None if chosen else 1]
        tried += len(scored)
        complete &= all_tried and len(scored) == len(rough)
    if unworkable and not builds:
        raise TooManyOutcomes
    unknown = tuple(sorted(set().union(*unworkable)))
    return Ranking(sorted(builds, key=_merit), tried, complete, unknown)


def _scored(
    striker: Striker, rough: list["_Rough"], until: int, unworkable: list[set[str]]
) -> list[Build]:
    """Counts the triggers in, for the most promising builds first, as far as the work allows.

    Cards that prove to be too much for a build join `unworkable`, and aren't tried again.
    """
    builds: list[Build] = []
    for duel, mean, whole in sorted(rough, key=lambda it: _merit(it[:2])):
        if whole:
            builds.append((duel, mean))
        elif (not builds or striker.stagings <= until) and len(unworkable) <= _MOST_UNWORKABLE:
            cards = _branching(striker, duel)
            if not any(known <= cards for known in unworkable):
                before = striker.stagings
                try:
                    builds.append((duel, mean_of(striker.damage(duel))))
                except TooManyOutcomes:
                    unworkable.append(cards)
                    until += striker.stagings - before
    return sorted(builds, key=_merit)


def _branching(striker: Striker, duel: Duel) -> set[str]:
    """The cards that make dice explode or, if there are none, all that step into the attack."""
    traces = {card.name: striker.traces(card) for card in cards_in(striker.glimpse(duel))}
    exploding = {name for name, it in traces.items() if s.Explode in map(type, it.parts)}
    return exploding or {name for name, it in traces.items() if it.steps_in}


def _merit(build: Build) -> tuple[Fraction, int]:
    return -build[1], len(build[0].parts)


def _telling_parts(striker: Striker, parts: Sequence[Attachment]) -> list[Attachment]:
    """Those that can change an attack. Of cards that read alike, as many as a weapon could take."""
    said = phrases(striker.pack.every(Card))
    # A card's own numbers are in its formulas already, so such a term reads another card's.
    reads_fields = any(isinstance(it, f.FieldOf | f.FieldIs) for it in said)
    counts_parts = any(map(_counts_every_item, said))
    alike: dict[object, list[Attachment]] = {}
    for part in parts:
        traces = striker.traces(part)
        changes_roll = changes_attack(traces.parts)
        name = part.name if part.name in striker.named_items else None
        numbers = part.own_fields if reads_fields else ()
        is_read = name or numbers or part.tags or counts_parts
        if part.slot and (is_read or traces.steps_in or changes_roll):
            alike.setdefault((part.slot, name, numbers, part.tags, part.effect), []).append(part)
    most = max(
        (
            max(layout.count(slot) for slot in layout)
            for weapon in striker.pack.weapons
            if (layout := [socket.slot for mount in weapon.slots for socket in mount.sockets])
        ),
        default=0,
    )
    return [part for same in alike.values() for part in same[:most]]


def _counts_every_item(term: Phrase) -> bool:
    return (
        isinstance(term, f.HeadCount)
        and isinstance(term.group, f.Group)
        and (term.group.noun, term.group.labels) == ("item", ())
    )


class _Rough(NamedTuple):
    duel: Duel
    mean: Fraction
    whole: bool
    """No trigger was left out of the mean."""


def _roughly(striker: Striker, duel: Duel) -> _Rough:
    weights, whole = striker.without_triggers(duel)
    return _Rough(duel, mean_of(weights or striker.damage(duel)), whole or not weights)


def _builds_of(
    striker: Striker, bare: Duel, weapon: Weapon, parts: Sequence[Attachment], stagings: int
) -> tuple[list[_Rough], bool]:
    """Adds one part at a time: to every build so far or, if that is too much work, to the best.

    Also gives whether every build was tried.
    """
    slots = offered_slots(weapon)
    parts = [part for part in parts if part.slot in slots]
    spare = [part.copies - bare.parts.count(part) for part in parts]
    fixed = tuple(part.slot or "" for part in bare.parts)
    can_take = cache(lambda wanted: fits(weapon, wanted))
    end, complete = striker.stagings + stagings, True
    builds: dict[tuple[int, ...], _Rough] = {(): _roughly(striker, bare)}
    level = list(builds)
    for free in range(len(weapon.slots) - len(fixed), 0, -1):
        until = striker.stagings + (end - striker.stagings) * 2 // (free + 1)
        larger: list[tuple[int, ...]] = []
        for done, picked in enumerate(sorted(level, key=lambda it: -builds[it].mean)):
            if done and striker.stagings > until:
                complete = False
                break
            for at in range(len(parts)):
                build = tuple(sorted((*picked, at)))
                taken = tuple(sorted((*fixed, *(parts[it].slot or "" for it in build))))
                if build not in builds and build.count(at) <= spare[at] and can_take(taken):
                    if striker.stagings > end + limits.ATTACKS_PLAYED:
                        raise TooManyOutcomes
                    duel = replace(bare, parts=(*bare.parts, *(parts[it] for it in build)))
                    builds[build] = _roughly(striker, duel)
                    larger.append(build)
        level = larger
    return list(builds.values()), complete
