"""Reads the words with which a question says where and when."""

from collections.abc import Iterator
from contextlib import contextmanager

from lu_lang import limits
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.diagnostics import UsageError
from lu_lang.english import did_you_mean, quoted
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Room
from lu_lang.model.spelling import spell
from lu_lang.model.vocabulary import Trait
from lu_lang.names import name_key, near_names
from lu_lang.rules.exploration import actual_traits, boss_traits
from lu_lang.rules.missions import plain_mission
from lu_lang.rules.past_limits import PastLimit


def mission_or_plain(pack: Pack, name: str | None) -> Mission:
    """The named mission or the only one, and otherwise one with just the pack's settings."""
    if name is not None or len(pack.missions) == 1:
        return pack.mission(name)
    return plain_mission(pack)


def room_of(pack: Pack, mission: Mission, text: str | None) -> tuple[Room | None, frozenset[str]]:
    """From a room's name, from traits with commas between them, or from `none`."""
    if text is None or name_key(text) == "none":
        return None, frozenset()
    if room := pack.lookup(Room, text):
        if not mission.boss and actual_traits(room.traits, ()) != set(room.traits):
            message = f"The traits of {quoted(room.name)} depend on the boss."
            raise UsageError(message, "Pick a mission that has one, with --mission.")
        return room, actual_traits(room.traits, boss_traits(pack, mission))
    try:
        return None, frozenset(pack.find(Trait, word.strip()).name for word in text.split(","))
    except UsageError:
        near = near_names(text, [*pack.named(Room), *pack.named(Trait)])
        hints = did_you_mean(list(map(quoted, near))) or ("Name a room, a trait or `none`.",)
        raise UsageError(f"This pack has no room or trait called {quoted(text)}.", *hints) from None


def on_scale(darkness: int, mission: Mission) -> int:
    if not mission.darkness_scale.holds(darkness):
        scale = spell(mission.darkness_scale)
        raise UsageError(f"Darkness {darkness} is off the scale.", f"Stay within {scale}.")
    return darkness


def within(value: int, low: int, high: int, called: str) -> int:
    if not low <= value <= high:
        raise UsageError(f"{called} must be from {low} to {high}, but this is {value}.")
    return value


def party_size(heroes: int, mission: Mission) -> int:
    return within(heroes, 1, mission.party_size.high, "The number of heroes")


@contextmanager
def refusing_too_many_outcomes() -> Iterator[None]:
    try:
        yield
    except PastLimit:
        raise
    except TooManyOutcomes:
        raise UsageError(
            "This has too many outcomes to work out exactly.",
            f"The limit is {limits.DICE_VALUES:,} different values, {limits.DICE_STEPS:,} steps, "
            f"or {limits.ATTACKS_PLAYED:,} rolls where a trigger takes a hand. Try fewer dice.",
        ) from None
