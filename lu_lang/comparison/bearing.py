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


def touched_games(old: Pack, new: Pack, changes: Sequence[CardChange]) -> list[str]:
    """Of the missions and scenes that both have. One, or its boss, is nothing to the others."""
    shared = [it.name for it in (*new.missions, *new.scenes) if it.name in old.named(type(it))]
    steps = (step for pack in (old, new) for step in phrases(pack.every(Declared)))
    summoned = {step.figure for step in steps if isinstance(step, Summon)}
    touched: set[str] = set()
    for change in changes:
        if change.kind in ("mission", "scene"):
            touched.add(change.name)
        elif change.kind == "boss" and change.name not in summoned:
            touched |= {it.name for it in new.missions if it.boss == change.name}
        else:
            return shared
    return [name for name in shared if name in touched]
