"""Which cards bear on a question: the closure over what is read and what writes it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, assert_never

from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared
from lu_lang.model.fields import FieldSpec, played_fields
from lu_lang.model.footprints import Runs
from lu_lang.model.settings import UNCHANGING, Settings
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.in_play import InPlay

FIGHTING = frozenset(
    {
        *(Aspect.FIGHT, Aspect.HEALTH, Aspect.STAT, Aspect.POSITION, Aspect.CONDUCT),
        *(Aspect.ATTACK, Aspect.ROLL, Aspect.DAMAGE, Aspect.HEALING, Aspect.RESISTANCE),
    }
)
"""What a question about the dungeon takes as given: a fight may go any way."""
STATS_THAT_LAST = (Thing(Aspect.STAT, "uses"), a.FULL_HEALTH)
"""The others count only within a fight."""


class Bearing(NamedTuple):
    things: frozenset[Thing]
    """All that the question hangs on, with those that were taken as given."""
    effects: list[CardEffect]
    """Those that write any of the others, in the order of `InPlay.effects`."""

    @property
    def cards(self) -> list[Declared]:
        return list({id(effect.card): effect.card for effect in self.effects}.values())

    def hangs_on(self, thing: Thing) -> bool:
        return any(map(thing.overlaps, self.things))


def bearing_on(asked: Iterable[Thing], in_play: InPlay, given: Collection[Aspect] = ()) -> Bearing:
    """Nothing is followed back from an aspect that is `given`."""
    waiting = list(asked)
    things: set[Thing] = set()
    found: set[int] = set()
    while waiting:
        if (thing := waiting.pop()) in things:
            continue
        things.add(thing)
        if thing.aspect in given:
            continue
        waiting += follows_from(thing, in_play.in_decks)
        for effect in in_play.writing(thing):
            if id(effect) not in found:
                found.add(id(effect))
                waiting += effect.footprint.reads
    return Bearing(frozenset(things), [it for it in in_play.effects if id(it) in found])


def fields_beyond_fights(card: Declared, bearing: Bearing) -> list[FieldSpec]:
    """The plain fields that count, of a card that has a part in a question about the dungeon."""

    def counts(spec: FieldSpec) -> bool:
        if (runs := spec.mark(Runs)) and runs.decides:
            return runs.decides.aspect not in FIGHTING and bearing.hangs_on(runs.decides)
        if isinstance(card, Settings) and spec.attribute in Settings.model_fields:
            return spec.name in UNCHANGING or bearing.hangs_on(Thing(Aspect.SETTING, spec.name))
        return not spec.holds_steps

    return list(filter(counts, played_fields(type(card))))


def follows_from(thing: Thing, in_decks: Collection[Thing]) -> tuple[Thing, ...]:
    """What it hangs on by the rules of the game alone, with no card's effect."""
    aspect = thing.aspect
    is_drawn = thing.name is None or thing in in_decks
    match aspect:
        case Aspect.DARKNESS | Aspect.TURN:
            return (a.ROOM,)
        case Aspect.ROOM:
            seen = Thing(Aspect.FORESIGHT, "room")
            return (Thing(Aspect.DECK, "room"), seen, a.EXITS, a.ENDING, *_settings("going back"))
        case Aspect.ENDING:
            return (a.ANY_BOSS, a.ANY_HERO, a.FIGHT)
        case Aspect.BOSS:
            return (a.BOSS_ROLL, a.TURN, a.HEALTH, *_settings("last turn"))
        case Aspect.HERO:
            return (a.HEALTH,)
        case Aspect.MONSTER:
            return (a.HEALTH, *(_drawing("encounter") if is_drawn else ()))
        case Aspect.ITEM:
            held = (a.ANY_HERO, a.CHOICE, *_settings("consumable uses"))
            return (*held, *(_drawing("treasure") if is_drawn else ()))
        case Aspect.QUEST:
            return (
                Thing(Aspect.QUEST_END, thing.name),
                *(_drawing("treasure") if is_drawn else ()),
            )
        case Aspect.QUEST_END:
            return (Thing(Aspect.QUEST, thing.name), a.TURN)
        case Aspect.STATUS:
            return (a.ROOM, a.FIGHT)
        case Aspect.DECK:
            return (a.ROOM,) if thing.name == "room" else _drawing(thing.name)
        case Aspect.RANGES:
            return () if thing.name == "treasure" else _settings("encounter widening")
        case Aspect.LABEL:
            return (a.ANY_ITEM, a.ANY_STATUS, a.ROOM)
        case Aspect.FIGHT:
            return (*a.ANY_FIGURE, a.CONDUCT, *_settings("stalemate rounds", "fleeing"))
        case Aspect.HEALTH:
            numbers = _settings("hero health", "rising health", "healing after win")
            return (a.DAMAGE, a.HEALING, a.FIGHT, a.FULL_HEALTH, *numbers)
        case Aspect.STAT:
            return (a.ATTACK, *_settings("usual move", "usual actions", "usual hands"))
        case Aspect.POSITION:
            return (a.CONDUCT, *_settings("starting gap"))
        case Aspect.CONDUCT:
            return (a.FIGHT, a.POSITION, a.HEALTH, a.CHOICE, Thing(Aspect.STAT))
        case Aspect.ATTACK:
            return (a.CONDUCT, a.ANY_ITEM, a.ANY_STATUS)
        case Aspect.ROLL:
            return (a.ATTACK, a.CHANCE)
        case Aspect.DAMAGE:
            return (a.ROLL, a.RESISTANCE, a.HEALTH)
        case Aspect.HEALING:
            return (a.HEALTH,)
        case Aspect.CHECK_DICE | Aspect.BOSS_ROLL:
            return (a.CHANCE, a.CHOICE) if aspect is Aspect.CHECK_DICE else (a.CHANCE,)
        case Aspect.TRACK | Aspect.COUNTER | Aspect.SETTING | Aspect.FORESIGHT | Aspect.MEMORY:
            return ()
        case Aspect.CHALLENGE | Aspect.TABLE_CARD | Aspect.RESISTANCE | Aspect.EXIT:
            return ()
        case Aspect.CHANCE | Aspect.CHOICE:
            return ()
    assert_never(aspect)


def _drawing(deck: str | None) -> tuple[Thing, ...]:
    """Of either deck that is drawn by Darkness, if none is named."""
    shares = {"encounter": ("heroes per creature",), "treasure": ("heroes per treasure",)}
    share = shares.get(deck or "", (*shares["encounter"], *shares["treasure"]))
    of_deck = (Thing(aspect, deck) for aspect in (Aspect.DECK, Aspect.RANGES, Aspect.FORESIGHT))
    return (*of_deck, a.DARKNESS, a.ROOM, a.ANY_HERO, *_settings(*share))


def _settings(*names: str) -> tuple[Thing, ...]:
    return tuple(Thing(Aspect.SETTING, name) for name in names)
