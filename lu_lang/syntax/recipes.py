"""The nearest thing that the language can say, for an effect that doesn't parse."""

import re
from typing import NamedTuple

from lu_lang.syntax.lexing import Token


class Recipe(NamedTuple):
    cue: str
    """Over the words of the clause with the mistake, with N for a number and Q for quoted text."""
    lead: str
    example: str
    """A whole effect, or steps. A test compiles it."""

    @property
    def hint(self) -> str:
        return f"{self.lead}: `{self.example}`."


_ON_STATUS = "Put what lasts on a status, and give that"
RECIPES = [
    Recipe(
        "^(?:twice|thrice|N times) per",
        "A limit is once. For more, give an item `uses`, or count",
        "as an action, if charge of this < 2: raise charge of this by 1; heal self by 2",
    ),
    Recipe("would", "To replace an event", "instead of self falls: set health of self to 1"),
    Recipe(
        r"(?<!^)you(?! may)|your(?:self)?",
        "The figure that has the card is `self`",
        "heal self by 2",
    ),
    Recipe(
        "immun(?:e|ity) to Q|cannot gain",
        "To shrug off a status",
        'instead of self gains "Status": do nothing',
    ),
    Recipe("immun(?:e|ity)", "To take no damage of a type", "resist all fire"),
    Recipe(
        "targeted|invisible|hidden|hides?", "To keep out of harm's way", "self cannot be attacked"
    ),
    Recipe(
        "skips?|stuns?|sleeps?|freeze|paraly[sz]e",
        "Give a status with this effect",
        "instead of self activates: do nothing",
    ),
    Recipe("for (?:each|every)", "To count figures", "add 1 for each other undead monster"),
    Recipe("disables?|deactivates?|disarm this", "To stop a card working", "discard this"),
    Recipe("there (?:is|are)", "Count them", "while number of undead monsters > 0: resist 1"),
    Recipe(
        r"cannot (?:use|attack with) \S+ weapons?",
        "Ask about the weapon first",
        "while the weapon is undead: heroes cannot attack",
    ),
    Recipe(
        "(?:heroes|monsters|allies|enemies) (?:add|roll|drop|reroll)",
        "To change the attacks of others",
        "before a monster attacks: add 1",
    ),
    Recipe(
        "until|(?:raise|lower|add|resist) .* for (?:N|the|a)|this (?:round|turn|fight)",
        _ON_STATUS,
        'give "Status" to self for 1 round',
    ),
    Recipe(
        "(?:extra|another|an|second) attack|attack .*(?:twice|again)",
        "To strike again",
        "once per round, after self attacks: attack the target",
    ),
    Recipe("(?:extra|another|an?|N) actions?$", "For more actions", "raise actions of self by 1"),
    Recipe("add .*against|vs", "Ask about the target first", "while the target is undead: add 1"),
    Recipe("add (?:an?|one|another)", "Say how many dice, and which", "add 1 white"),
    Recipe("advantage|disadvantage", "To roll twice", "roll twice and keep the higher"),
    Recipe(
        "repeat|N times|twice",
        "Write the step once for each time",
        "attack the target; attack the target",
    ),
    Recipe(
        "cancel|dodges?|evades?|negates?|parry|blocks?",
        "To stop an attack",
        "instead of an enemy attacks self, if d6 >= 5: do nothing",
    ),
    Recipe("absorbs?|reduces?", "To soften a blow", "before self takes damage: prevent 2 damage"),
    Recipe(
        "intercepts?|takes? the (?:hit|damage|attack)|redirect",
        "To step in",
        "before another ally takes damage: redirect the hit to self",
    ),
    Recipe(
        "reflects?|retaliates?|counterattacks?",
        "To strike back",
        "after an enemy hits self: deal that much damage to the attacker",
    ),
    Recipe("taunts?|provokes?|must attack", "To draw monsters on", "enemies hunt self"),
    Recipe(
        "control|charm|joins?|confuses?|convert",
        "A figure keeps its side, but can be turned on it",
        "make the target attack the nearest monster",
    ),
    Recipe(
        "transforms?|turns? into|splits?|spawns?",
        "To change one figure for another",
        'summon "Creature"; banish self',
    ),
    Recipe(
        "teleports?|jumps?|leaps?|fly|flies|flying",
        "To go any distance",
        "move self next to an enemy",
    ),
    Recipe("knocks?|knockback|shove", "To drive a figure off", "push the target by 2"),
    Recipe(
        "traps?|terrain|obstacles?|walls?|place",
        "Hexes hold only figures. Summon a trap, or an ally",
        'summon "Creature"',
    ),
    Recipe(
        "line|cone|sight|behind|flank(?:s|ing|ed)?|area",
        "Groups go by distance",
        "deal 2 damage to enemies within 1 of the target",
    ),
    Recipe(
        "is (?:not )?(?:adjacent|next|near|within)",
        "Count who is near",
        "while number of adjacent enemies > 0: add 1",
    ),
    Recipe("lowest|highest|least|most", "To pick by health", "deal 1 damage to the weakest enemy"),
    Recipe(
        "(?:to|on|attack|heal|push|pull) N (?!damage)[a-z]+s",
        "For several targets",
        "deal 1 damage to up to 2 enemies",
    ),
    Recipe("revives?|resurrects?", "A hero who is healed gets up", "heal a fallen hero by 3"),
    Recipe(
        "steals?|takes? an?|disarm",
        "To take an item",
        "hand a random item held by the target to self",
    ),
    Recipe("cure|cleanse|dispel", "To take statuses off", "remove all statuses from self"),
    Recipe("pierces?|piercing", "To get through armour", "ignore 2 resistance"),
    Recipe(
        "copy|copies|mimics?|remember",
        "A card can remember a figure, or dice and their type",
        "after self takes damage: remember the hit",
    ),
    Recipe("equal to", "The amount comes first", "deal health of self damage to the target"),
    Recipe("fully|to full", "To heal it all", "heal self by full health of self"),
    Recipe(
        "(?:gains?|becomes?|is|apply|inflict) Q", "To give a status", 'give "Status" to the target'
    ),
    Recipe("loses? Q", "To take a status off", 'remove "Status" from the target'),
    Recipe("spend|pay", "To ask a price", "spend 2 charge of self to heal self by 3"),
    Recipe(r"loses? \S+ \w+", "To take from a number", "lower health of the target by 2"),
    Recipe(r"(?:gains?|gets?) \S+ \w+|^\+ N", "To add to a number", "raise move of self by 1"),
    Recipe("takes? N|suffers?|^deal", "To hurt a figure", "deal 2 damage to the target"),
    Recipe(
        "^roll",
        "To roll for something",
        "if d6 >= 5: heal self by 2; otherwise: deal 1 damage to self",
    ),
    Recipe("^heal|heals N|recovers?|regains?", "To heal", "heal self by 3"),
    Recipe("^move", "A move has a heading", "move self toward an enemy by 2"),
    Recipe("^draw", "To draw a card", "draw 1 from the treasure deck"),
    Recipe("^reroll", "To roll dice again", "after self rolls: reroll up to 2 dice"),
]
"""The first that fits is the nearest."""


def clause_at(tokens: list[Token], at: int) -> list[str]:
    """The words around a position, between colons and semicolons."""
    classes = {"NUMBER": "N", "STRING": "Q"}
    words = [classes.get(token.type) or token.value.lower() for token in tokens]
    ends = [place for place, word in enumerate(words) if word in (":", ";")]
    start = max((end + 1 for end in ends if end < at), default=0)
    return words[start : min((end for end in ends if end >= at), default=len(words))]


def nearest_recipe(clause: list[str]) -> Recipe | None:
    text = " ".join(clause[:_MOST_WORDS])
    return next((it for it in RECIPES if re.search(rf"(?<!\S)(?:{it.cue})(?!\S)", text)), None)


_MOST_WORDS = 40
