"""Makes an unfinished pack fit to play, with the least that can stand in for what it lacks."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from lu_lang.model import formulas as f
from lu_lang.model.base import Declared, Frozen, construct
from lu_lang.model.figures import Encounter, Hero, Monster
from lu_lang.model.items import Quest, Weapon
from lu_lang.model.pack import SHELVES, Pack
from lu_lang.rules.made_formulas import number

F = TypeVar("F", bound=Frozen)

NEVER = construct(f.Compare, {"left": number(0), "operator": "above", "right": number(0)})
STAND_IN_HERO = "A hero"
_STAND_INS: dict[type[Declared], dict[str, object]] = {
    Monster: {"health": number(1), "attack": number(0)},
    Weapon: {"attack": number(0)},
    Quest: {"find": (NEVER,)},
}


def changed(value: F, **fields: Any) -> F:
    """Every field of the copy counts as given."""
    model = type(value)
    return construct(model, {name: value.__dict__[name] for name in model.model_fields} | fields)


def with_cards(pack: Pack, change: Callable[[Declared], Declared], **shelves: object) -> Pack:
    cards = {shelf: tuple(map(change, pack.__dict__[shelf])) for shelf in SHELVES.values()}
    return changed(pack, **cards | shelves)


def playable(pack: Pack) -> Pack:
    """The pack itself, if it lacks nothing."""
    fewest = max(it.party_size.low for it in (pack.settings, *pack.missions))
    lacking: Mapping[int, dict[str, object]] = {
        id(card): lacks
        for kind in _STAND_INS
        for card in pack.every(kind)
        if (lacks := _lacks(card))
    }
    if not lacking and len(pack.heroes) >= fewest:
        return pack
    heroes = [
        construct(Hero, {"name": STAND_IN_HERO + f" {at + 1}" * bool(at), "attack": number(1)})
        for at in range(fewest - len(pack.heroes))
    ]
    return with_cards(
        pack,
        lambda card: changed(card, **lacking[id(card)]) if id(card) in lacking else card,
        heroes=(*pack.heroes, *heroes),
    )


def _lacks(card: Declared) -> dict[str, object]:
    if isinstance(card, Quest) and card.stages:
        return {}
    spared = ("health",) if isinstance(card, Encounter) and card.trap else ()
    return {
        field: stand_in
        for kind, fields in _STAND_INS.items()
        if isinstance(card, kind)
        for field, stand_in in fields.items()
        if not card.__dict__[field] and field not in spared
    }
