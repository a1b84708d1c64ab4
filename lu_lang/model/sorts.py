"""Mistakes of sort in an effect, such as healing an item.

Formulas, steps and effects all ask here, so this file knows their phrases only by `type`.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, cast

from lu_lang.model.base import Fault, Phrase
from lu_lang.model.fields import phrases

THIS_IS_FIGURE, THIS_IS_STATUS = "this is a figure", "this is a status"
THIS_IS_QUEST = "this is a quest"
BEING_CHANGED = "being changed"
"""Marks among the things that a field supplies."""

FIGURE = ("a figure",)
ON_MAP = ("a figure", "an item")


def misuse(phrase: Phrase, supplied: frozenset[str], target: str | None = None) -> Fault | None:
    """Where a phrase asks of something what its sort can't do."""
    if fault := _wrong_sort(phrase, lambda who: _sort(who, supplied, target)):
        return fault
    holder = vars(phrase).get("holder")
    if holder and getattr(holder, "picking", None) == "one" and BEING_CHANGED not in supplied:
        hint = "Say which, as in `the nearest enemy`, or total them all, as in `enemies`."
        return Fault("A number can't be read from just any one of a group.", hint)
    return None


def misuse_of_name(phrase: Phrase, sort_of: Callable[[str], str]) -> Fault | None:
    """The same for cards that are named, whose sorts are known once a pack has compiled."""
    quest = vars(phrase).get("quest")
    if getattr(quest, "type", None) == "named" and sort_of(cast(Any, quest).name) in ON_MAP:
        deed = "be completed or fail" if cast(Any, phrase).type == "end_quest" else "have stages"
        return Fault(f"Only a quest can {deed}.", "Name a quest.")
    return _wrong_sort(phrase, lambda who: sort_of(who.name) if who.type == "named" else None)


def only_a_quest(who: Any, supplied: frozenset[str], deed: str) -> Fault | None:
    if who.type == "named" or (_is_this(who) and THIS_IS_QUEST in supplied):
        return None
    hint = "Write `this` on the quest itself, or its name in double quotes."
    return Fault(f"Only a quest can {deed}.", hint)


def _wrong_sort(phrase: Phrase, sort_of: Callable[[Any], str | None]) -> Fault | None:
    for attribute, (allowed, deed) in _roles(phrase).items():
        who = getattr(phrase, attribute)
        sort = who and sort_of(who)
        if sort and sort not in allowed:
            hint = "Name a figure, such as `self`, or a group, such as `heroes`."
            if "a figure" not in allowed:
                hint = "Name an item, as in `this` or `items held by self`."
            message = f"Only {' or '.join(allowed[:2])} can {deed}, and this is {_as_said(sort)}."
            return Fault(message, hint)
    return None


def misuse_of_target(who: Any, inside: object, supplied: frozenset[str]) -> Fault | None:
    """The same for `the target`, where it is each of some items."""
    if getattr(who, "noun", None) != "item":
        return None
    known = supplied | {BEING_CHANGED}
    return next(
        filter(None, (misuse(part, known, "an item") for part in _sharing_target(inside))), None
    )


def _sharing_target(value: object) -> Iterator[Phrase]:
    if isinstance(value, tuple):
        for item in value:
            yield from _sharing_target(item)
    elif isinstance(value, Phrase) and getattr(value, "type", None) != "for_each":
        yield value
        yield from _sharing_target(tuple(value.__dict__.values()))


def _roles(phrase: Any) -> Mapping[str, tuple[tuple[str, ...], str]]:
    match phrase.type:
        case "stat_of" if phrase.stat == "uses":
            return {"holder": (("an item",), "have uses")}
        case "stat_of":
            sorts = ON_MAP if phrase.stat in ("range", "hands", "reload") else FIGURE
            return {"holder": ((*sorts, "the party"), f"have {phrase.stat}")}
        case "cannot" if phrase.deed == "be dropped":
            return {"who": (("an item",), phrase.deed)}
        case "cannot":
            return {"who": (ON_MAP if phrase.deed == "attack" else FIGURE, phrase.deed)}
        case "resist":
            return {"who": (ON_MAP if _is_this(phrase.who) else FIGURE, "resist damage")}
        case "harm":
            sorts = ON_MAP if _is_this(phrase.who) and phrase.verb == "resist" else FIGURE
            return {"who": (sorts, f"{phrase.verb} damage")}
        case "deed":
            return {"who": (FIGURE, phrase.verb)}
    return cast(Phrase, phrase).roles


def _is_this(who: object) -> bool:
    return getattr(who, "word", None) == "this"


def _sort(who: Any, supplied: frozenset[str], target: str | None) -> str | None:
    """None where only play can tell."""
    if who.type == "group":
        return "an item" if who.noun == "item" else "a figure"
    match getattr(who, "word", None):
        case "self" | "attacker" | "remembered figure":
            return "a figure"
        case "weapon":
            return "an item"
        case "room" | "party" | "attack" as word:
            return f"the {word}"
        case "target":
            return target
        case "this" if THIS_IS_STATUS not in supplied:
            return this_sort(supplied)
    return None


def this_sort(supplied: frozenset[str]) -> str:
    if THIS_IS_FIGURE in supplied:
        return "a figure"
    return "an item" if "self" in supplied else "this card"


def _as_said(sort: str) -> str:
    return "a card that no figure holds" if sort == "this card" else sort


def rolls_dice(value: object) -> bool:
    """Whether chance has a part in it."""
    return any(
        getattr(part, "type", None) in ("number_dice", "notated_dice", "pool", "recalled_dice")
        or getattr(part, "quantifier", None) == "random"
        for part in phrases(value)
    )
