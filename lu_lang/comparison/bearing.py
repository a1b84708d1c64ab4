"""Which changes can bear on play, so that nothing is worked out that can't have moved."""

from collections.abc import Sequence

from lu_lang.comparison.results import CardChange
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.pack import Pack
from lu_lang.model.steps import Summon

_ASIDE = {"pack", "scenario", "claim", "component"}
_LOOKS = {"flavour", "art", "icon", "colour", "minutes"}


def of_play(changes: Sequence[CardChange]) -> list[CardChange]:
    """A new name counts: decks are shuffled from the order of their cards' names."""
    return [
        change
        for change in changes
        if change.kind not in _ASIDE
        and (change.change != "changed" or any(it.field not in _LOOKS for it in change.fields))
    ]


def touched_missions(old: Pack, new: Pack, changes: Sequence[CardChange]) -> list[str]:
    """Of those that both versions have. A mission and its boss are nothing to the others."""
    shared = [it for it in new.missions if it.name in old.named(type(it))]
    steps = (step for pack in (old, new) for step in phrases(pack.every(Declared)))
    summoned = {step.figure for step in steps if isinstance(step, Summon)}
    touched: set[str] = set()
    for change in changes:
        if change.kind == "mission":
            touched.add(change.name)
        elif change.kind == "boss" and change.name not in summoned:
            touched |= {it.name for it in shared if it.boss == change.name}
        else:
            return [it.name for it in shared]
    return [it.name for it in shared if it.name in touched]
