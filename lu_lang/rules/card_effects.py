"""Everything that a card does in play, each part with what it reads, writes and brings."""

import weakref
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, assert_never

from lu_lang.model import aspects as a
from lu_lang.model.aspects import ASPECT_OF_KIND, ITEM_KINDS, Aspect, Thing, presence
from lu_lang.model.base import Declared
from lu_lang.model.effects import Action, Standing, Trigger
from lu_lang.model.exits import Exit
from lu_lang.model.fields import FieldSpec, specs
from lu_lang.model.figures import Hero, Pick
from lu_lang.model.footprints import (
    ONLY_ITS_PARTS,
    Arrival,
    Brings,
    Brought,
    Footprint,
    Played,
    Runs,
    Way,
    When,
    bringing,
    footprint_of,
    reading,
    together,
    writing,
)
from lu_lang.model.items import Consumable, Item, Quest
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.scenes import Challenge
from lu_lang.rules.dice_checks import check_of
from lu_lang.rules.gear import options_of
from lu_lang.rules.stages import objectives, stage_triggers
from lu_lang.rules.wear import wear_of


class CardEffect(NamedTuple):
    """One effect, one step of a field such as `hazard`, one formula, or one card that it names."""

    card: Declared
    attribute: str
    at: int
    """Its place in the field, for `Places.of(card, attribute, at)`."""
    phrase: Played | None
    """None where the field only names a card to bring, as `reward` does."""
    when: When
    footprint: Footprint
    """With what it takes to happen at all: its card in play, a new room, a quest's end."""

    @property
    def is_a_stage(self) -> bool:
        """It is how a quest's own `find` or `stages` are met."""
        return self.when is When.FIND or self.attribute == "stages"


def card_effects(pack: Pack, card: Declared) -> tuple[CardEffect, ...]:
    """Empty for a kind that takes no part in play, such as a claim or a die."""
    if card.keyword not in ASPECT_OF_KIND:
        return ()
    if (known := _KNOWN.get(id(pack))) is None:
        known = _KNOWN[id(pack)] = {}
        weakref.finalize(pack, _KNOWN.pop, id(pack), None)
    if id(card) not in known:
        known[id(card)] = card, tuple(_effects(pack, card))
    return known[id(card)][1]


_KNOWN: dict[int, dict[int, tuple[Declared, tuple[CardEffect, ...]]]] = {}
"""By the identity of a pack and a card, which are slow to hash. It holds the card for its `id`."""


def _effects(pack: Pack, card: Declared) -> Iterator[CardEffect]:
    for attribute, at, phrase, when, own in _written_on(pack, card):
        whole = together((own, _occasion(card, when)))
        yield CardEffect(card, attribute, at, phrase, when, in_pack(pack, whole))


def _written_on(
    pack: Pack, card: Declared
) -> Iterator[tuple[str, int, Played | None, When, Footprint]]:
    for spec in _played_fields(type(card)):
        value = card.__dict__[spec.attribute]
        runs, brings = spec.mark(Runs), spec.mark(Brings)
        for at, item in enumerate(() if value is None else value if spec.many else (value,)):
            if (isinstance(item, Exit) and item.is_plain) or spec.attribute == "stages":
                continue
            when = item.when if isinstance(item, Standing | Trigger | Action) else None
            when = when or (runs.when if runs else When.SET_UP)
            if brings and brings.arrival and spec.ref:
                own = bringing(Brought(spec.ref.kinds, item, brings.arrival))
                yield spec.attribute, at, None, when, own
                continue
            parts = [footprint_of(item, card)]
            if runs and runs.decides:
                parts.append(writing(Way.SET, runs.decides, amount=item))
            if isinstance(item, Pick) and isinstance(card, Hero):
                parts += _offered(pack, card, item)
            yield spec.attribute, at, item, when, together(parts)
    if isinstance(card, Quest):
        for at, trigger in stage_triggers(card):
            yield "stages", at, trigger, When.TRIGGER, footprint_of(trigger, card)
    if isinstance(card, Mission):
        for quest in objectives(pack, card):
            results = ("lose",) if quest.leads_to else ("win", "lose")
            ends = writing(Way.SET, *(Thing(Aspect.ENDING, it) for it in results))
            end = reading(Thing(Aspect.QUEST_END, quest.name))
            yield "objective", 0, None, When.CONSULTED, together((end, ends))
    if wear := wear_of(card):
        yield "uses", 0, wear, When.TRIGGER, footprint_of(wear, card)
    if isinstance(card, Challenge) and not card.check and (check := check_of(pack, card)):
        only_check = Brought(("check",), check.name, Arrival.NO_COPY)
        yield "check", 0, None, When.SET_UP, bringing(only_check)


@cache
def _played_fields(model: type[Declared]) -> list[FieldSpec]:
    """Raises for a field that holds steps or formulas, or names cards, and doesn't say why."""
    found = []
    for spec in specs(model):
        held = [it for it in spec.types if isinstance(it, type) and issubclass(it, Played)]
        names_cards = spec.ref and any(_is_card(kind) for kind in spec.ref.kinds)
        brings = spec.mark(Brings)
        if held and not spec.mark(Runs) and spec.form.rule != "effect":
            raise TypeError(f"{model.__name__}.{spec.attribute} needs the mark `Runs`.")
        if names_cards and not brings:
            raise TypeError(f"{model.__name__}.{spec.attribute} needs the mark `Brings`.")
        if held or (brings and brings.arrival):
            found.append(spec)
    return found


def _is_card(kind: str) -> bool:
    return kind in CARD_KINDS and CARD_KINDS[kind].quoted


def _offered(pack: Pack, hero: Hero, pick: Pick) -> Iterator[Footprint]:
    for item in options_of(pick, hero, pack):
        # Repeats of a bomb or a potion are only more uses, so they share a card.
        count = pick.count if pick.repeats and not isinstance(item, Consumable) else 1
        yield bringing(Brought(ITEM_KINDS, item.name, Arrival.HELD, count))


_WORKS_ONLY_WITH = {"room": (a.ROOM,), "trait": (a.ROOM,), "attachment": (a.ANY_ITEM,)}


def _occasion(card: Declared, when: When) -> Footprint:
    """What an effect hangs on and spends without saying so."""
    own = presence(card)
    end = Thing(Aspect.QUEST_END, card.name)
    if when is When.CONSULTED and own.aspect is Aspect.BOSS:
        # Its `appears` is rolled while it is still away.
        return ONLY_ITS_PARTS
    in_play = reading(own, *_WORKS_ONLY_WITH.get(card.keyword, ()))
    match when:
        case When.TRIGGER | When.ACTION if _has_uses(card):
            spent = writing(Way.LOWER, own, Thing(Aspect.STAT, "uses"))
            return together((in_play, spent))
        case When.FIND:
            return together((reading(own, a.ROOM, a.TURN), writing(Way.RAISE, end)))
        case When.SUCCESS | When.FAILURE:
            return reading(end)
        case When.EXIT | When.CONTENTS:
            return reading(own, a.ROOM)
        case When.SIDE_EFFECT:
            return reading(own, a.CHOICE, a.CONDUCT)
        case When.CHECK:
            return reading(own, a.CHECK_DICE)
        case When.STANDING | When.TRIGGER | When.ACTION | When.HAZARD | When.ESCALATION:
            return in_play
        case When.SET_UP | When.SCENE | When.CONSULTED:
            return in_play
    assert_never(when)


def _has_uses(card: Declared) -> bool:
    return isinstance(card, Consumable) or (isinstance(card, Item) and card.uses is not None)


def in_pack(pack: Pack, footprint: Footprint) -> Footprint:
    """A name that could be of several kinds keeps those of which the pack has one."""

    def exists(thing: Thing) -> bool:
        kinds = _KINDS_OF_ASPECT.get(thing.aspect)
        return not (kinds and thing.name) or any(thing.name in pack.named(it) for it in kinds)

    return Footprint(
        tuple(filter(exists, footprint.reads)),
        tuple(write for write in footprint.writes if exists(write.thing)),
        footprint.brings,
    )


_KINDS_OF_ASPECT = {
    aspect: [CARD_KINDS[kind] for kind, of_kind in ASPECT_OF_KIND.items() if of_kind is aspect]
    for aspect in ASPECT_OF_KIND.values()
}


def brought_card(pack: Pack, brought: Brought) -> Declared | None:
    """None for a card that is put into a deck which doesn't hold its kind."""
    shelves = (pack.named(CARD_KINDS[kind]) for kind in brought.kinds)
    return next((shelf[brought.name] for shelf in shelves if brought.name in shelf), None)
