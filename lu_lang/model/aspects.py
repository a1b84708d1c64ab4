"""The parts of a game that a card can read or change."""

from enum import Enum
from typing import NamedTuple

from lu_lang.model.base import Declared


class Aspect(Enum):
    """Each value says what it is. Where there are several of a kind, a `Thing` names one."""

    DARKNESS = "Darkness"
    TURN = "the turn marker"
    ROOM = "the room that the party is in"
    EXIT = "the exits that tiles have, where they lead, and whether they can be taken"
    TRACK = "a track"
    COUNTER = "a counter, on anything"
    MEMORY = "the figure, the dice and the type of damage that a card remembers"
    SETTING = "a setting"
    DECK = "the cards of a deck, and their order"
    RANGES = "the Darkness at which a deck's cards match"
    FORESIGHT = "what the players have seen of a deck"
    BOSS_ROLL = "the boss's roll"
    ENDING = "the end of the game, named `win` or `lose`"
    QUEST_END = "how a quest ends: it is raised by completing it, and lowered by failing it"

    # Whether a card is in play, how many times, and who has it.
    HERO = "a hero"
    MONSTER = "an encounter or a creature, on either side"
    BOSS = "a boss"
    ITEM = "an item"
    STATUS = "a status"
    QUEST = "a quest"
    CHALLENGE = "a challenge, its check or one of its details"
    TABLE_CARD = "a rule, a mission, a scene, a tile or a trait's hazard, until it is discarded"

    FIGHT = "whether there is a fight, and its round"
    HEALTH = "a figure's health"
    STAT = "another built-in number of a figure or an item"
    LABEL = "whether a figure, an item or an attack has a trait or a tag"
    POSITION = "where figures stand"
    CONDUCT = "when figures act, what they may do, and whom they go for"
    ATTACK = "whether an attack is made, by whom, on whom and with what"
    ROLL = "the dice of an attack"
    DAMAGE = "damage that is about to be taken"
    HEALING = "healing that is about to happen"
    RESISTANCE = "what is resisted"
    CHECK_DICE = "the dice of a challenge's check"

    CHANCE = "a roll or a pick at random"
    CHOICE = "a choice of the players"

    # Enum's own is written in Python, and every `Thing` in a set pays for it.
    __hash__ = object.__hash__


class Thing(NamedTuple):
    aspect: Aspect
    name: str | None = None
    """Which track, deck, item and so on. None stands for any."""

    def overlaps(self, other: "Thing") -> bool:
        is_any = self.name is None or other.name is None
        return self.aspect is other.aspect and (is_any or self.name == other.name)


DARKNESS, TURN, ROOM = Thing(Aspect.DARKNESS), Thing(Aspect.TURN), Thing(Aspect.ROOM)
EXITS = Thing(Aspect.EXIT)
BOSS_ROLL, ENDING = Thing(Aspect.BOSS_ROLL), Thing(Aspect.ENDING)
FIGHT, HEALTH, POSITION = Thing(Aspect.FIGHT), Thing(Aspect.HEALTH), Thing(Aspect.POSITION)
FULL_HEALTH = Thing(Aspect.STAT, "full health")
HAS_MOVED = Thing(Aspect.POSITION, "has moved")
CONDUCT, ATTACK, ROLL = Thing(Aspect.CONDUCT), Thing(Aspect.ATTACK), Thing(Aspect.ROLL)
DAMAGE, HEALING = Thing(Aspect.DAMAGE), Thing(Aspect.HEALING)
RESISTANCE, CHECK_DICE = Thing(Aspect.RESISTANCE), Thing(Aspect.CHECK_DICE)
MEMORY = Thing(Aspect.MEMORY)
CHANCE, CHOICE = Thing(Aspect.CHANCE), Thing(Aspect.CHOICE)
ANY_HERO, ANY_MONSTER, ANY_BOSS = Thing(Aspect.HERO), Thing(Aspect.MONSTER), Thing(Aspect.BOSS)
ANY_ITEM, ANY_STATUS, ANY_QUEST = Thing(Aspect.ITEM), Thing(Aspect.STATUS), Thing(Aspect.QUEST)
ANY_FIGURE = (ANY_HERO, ANY_MONSTER, ANY_BOSS)

ITEM_KINDS = ("treasure", "weapon", "attachment", "armour", "gadget", "bomb", "potion")
FIGURE_KINDS = ("hero", "encounter", "creature", "boss")

ASPECT_OF_KIND = {
    "hero": Aspect.HERO,
    "encounter": Aspect.MONSTER,
    "creature": Aspect.MONSTER,
    "boss": Aspect.BOSS,
    **dict.fromkeys(ITEM_KINDS, Aspect.ITEM),
    "status": Aspect.STATUS,
    "quest": Aspect.QUEST,
    "track": Aspect.TRACK,
    "counter": Aspect.COUNTER,
    **dict.fromkeys(("challenge", "check", "detail"), Aspect.CHALLENGE),
    **dict.fromkeys(("rule", "mission", "scene", "room", "entrance", "trait"), Aspect.TABLE_CARD),
}
"""The kinds that take part in play."""


def presence(card: Declared) -> Thing:
    """That the card is in play."""
    return Thing(ASPECT_OF_KIND[card.keyword], card.name)


def named(name: str, *kinds: str) -> tuple[Thing, ...]:
    """A name that may be of several kinds. `rules.card_effects` keeps those that the pack has."""
    return tuple(dict.fromkeys(Thing(ASPECT_OF_KIND[kind], name) for kind in kinds))
