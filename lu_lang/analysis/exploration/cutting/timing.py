"""When an effect can go off: at a known moment, or at any in the rounds of a fight.

Fights are won and cost no health. What can go off in one isn't timed, so it is refiled under
`IN_A_FIGHT`, an event that `phases` may set off any number of times.
"""

from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model.aspects import Aspect
from lu_lang.model.base import construct
from lu_lang.model.figures import Monster, Status
from lu_lang.model.footprints import Phase, Played, When
from lu_lang.model.items import Item
from lu_lang.rules.card_effects import CardEffect

IN_A_FIGHT = construct(e.Moment, {"name": "the party flees"})
"""A party that wins its fights never flees, so the engine never sets this off."""

_SURE_IN_A_FIGHT = ("a fight starts", "a fight ends")


def verb_of(phrase: Played | None) -> str | None:
    event = phrase.event if isinstance(phrase, e.Trigger) else None
    return None if isinstance(event, e.Moment | e.Escalation | None) else event.verb


def _can_be_a_hero(effect: CardEffect) -> bool:
    """Whether the event of a trigger can be about one."""
    assert isinstance(effect.phrase, e.Trigger)
    event = effect.phrase.event
    if isinstance(event, e.Moment | e.Escalation):
        return False
    if isinstance(effect.card, Item | Status) and isinstance(event.who, f.Pronoun):
        return True
    return any(thing.aspect is Aspect.HERO for thing in event.who.means(effect.card))


def is_untimed(effect: CardEffect) -> bool:
    """Whether it can go off in the rounds of a fight, where nobody knows how often."""
    phrase = effect.phrase
    if isinstance(phrase, e.Action):
        return phrase.cost != "between rooms"
    if not isinstance(phrase, e.Trigger):
        return False
    if isinstance(phrase.event, e.Moment):
        return phrase.event.phase is Phase.FIGHT and phrase.event.name not in _SURE_IN_A_FIGHT
    if verb_of(phrase) == "fall":
        return _can_be_a_hero(effect)
    # The others are set off by a step that is followed itself.
    return verb_of(phrase) not in (None, "appear", "gain", "lose", "use", "find")


def falls_in_any_fight(effect: CardEffect) -> bool:
    """It waits for a monster to fall, as each does in a fight that is won, whatever its health."""
    event = effect.phrase.event if isinstance(effect.phrase, e.Trigger) else None
    is_a_fall = isinstance(event, e.Deed) and event.verb == "fall" and not event.by
    return is_a_fall and not _can_be_a_hero(effect)


def can_be_timed(effect: CardEffect) -> bool:
    """Whether the engine sets a trigger off in a game whose fights have no rounds."""
    verb = verb_of(effect.phrase)
    outside_fights = verb in ("take", "resist", "heal") and _can_be_a_hero(effect)
    return not is_untimed(effect) or verb == "fall" or outside_fights


def is_of_a_fight(effect: CardEffect) -> bool:
    """Whether it happens only with a monster on the map, or as a fight ends."""
    phrase = effect.phrase
    if isinstance(effect.card, Monster):
        return effect.when is not When.CONSULTED
    if not isinstance(phrase, e.Trigger):
        return is_untimed(effect)
    if isinstance(phrase.event, e.Moment):
        return phrase.event.phase is Phase.FIGHT
    is_about_monsters = verb_of(phrase) in ("fall", "appear") and not _can_be_a_hero(effect)
    return is_about_monsters or not can_be_timed(effect)


def does_no_harm(effect: CardEffect) -> bool:
    """A fight costs no health, but what comes once it has ended does."""
    phrase = effect.phrase
    event = phrase.event if isinstance(phrase, e.Trigger) and phrase.timing == "after" else None
    is_past = isinstance(event, e.Moment) and event.name == "a fight ends"
    return is_of_a_fight(effect) and not is_past


def is_of_the_roll(effect: CardEffect) -> bool:
    """A standing effect that does nothing but change every roll for the boss."""
    is_constant = isinstance(effect.phrase, e.Standing) and not effect.phrase.condition
    return is_constant and all(it.thing == a.BOSS_ROLL for it in effect.footprint.writes)
