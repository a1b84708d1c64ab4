"""The most that cards can raise or lower a number, by their amounts, uses and copies."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.dice.bounds import bounds_of
from lu_lang.analysis.exploration.cutting.bearing import Bearing
from lu_lang.model import effects as e
from lu_lang.model import steps as s
from lu_lang.model.aspects import ANY_BOSS, ANY_MONSTER, FIGHT, Aspect, Thing, presence
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Encounter, Hero, Monster
from lu_lang.model.footprints import Phase, Way, When, Write
from lu_lang.model.formulas import Pronoun
from lu_lang.model.items import Consumable, Item, Quest
from lu_lang.model.missions import Mission, Rule
from lu_lang.model.rooms import Room
from lu_lang.model.vocabulary import Die, Trait
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.decks import cards_for
from lu_lang.rules.formulas import NeedsGame

_USES = (Thing(Aspect.STAT, "uses"), Thing(Aspect.SETTING, "consumable uses"))
_ENCOUNTERS = Thing(Aspect.DECK, "encounter")

Counting = frozenset[Thing]
"""What is being counted already. If it brings more of itself, there is no bound."""


class Budget(NamedTuple):
    """The first three add up. Each may be infinite."""

    in_all: float = 0
    per_new_room: float = 0
    per_move: float = 0
    at_most: float = inf
    """However many the moves."""

    def over(self, moves: float) -> float:
        pace = self.per_new_room + self.per_move
        return min(self.at_most, self.in_all + (pace * moves if pace and moves else 0))

    @property
    def in_a_game(self) -> float:
        return self.over(inf)

    def times(self, factor: float) -> "Budget":
        return Budget(*(part * factor if part and factor else 0 for part in self))


_ENDLESS = Budget(inf)


def budget_for(bearing: Bearing, thing: Thing, way: Way) -> Budget:
    """`way` is to raise or to lower. To set is to do either, by any amount."""
    return _total(budget_of(bearing, effect, thing, way) for effect in bearing.writes(thing))


def budget_of(
    bearing: Bearing, effect: CardEffect, thing: Thing, way: Way, counting: Counting = frozenset()
) -> Budget:
    """The same for one effect."""
    opposite = Way.LOWER if way is Way.RAISE else Way.RAISE
    writes = (it for it in effect.footprint.writes_to(thing) if it.way is not opposite)
    return _total(_times(bearing, effect, counting).times(amount_of(bearing, it)) for it in writes)


def times_taken(bearing: Bearing, effect: CardEffect) -> Budget:
    """A standing effect counts once for each roll for the boss."""
    return _times(bearing, effect, frozenset())


def _total(parts: Iterable[Budget]) -> Budget:
    capped = (it._replace(at_most=it.in_a_game) for it in parts)
    return Budget(*map(sum, zip(*capped, strict=True)))


def amount_of(bearing: Bearing, write: Write) -> float:
    dungeon, scale = bearing.dungeon, bearing.dungeon.scale.range
    if write.way not in (Way.RAISE, Way.LOWER) or write.amount is None:
        return inf
    known = {"darkness": (scale.low, scale.high), "heroes": (0, dungeon.mission.party_size.high)}
    try:
        return min(
            limits.NUMBER, max(0, bounds_of(write.amount, known, dungeon.pack.named(Die))[1])
        )
    except NeedsGame:
        return inf


def _times(bearing: Bearing, effect: CardEffect, counting: Counting) -> Budget:
    """How often its steps are taken."""
    card = effect.card
    if any(isinstance(part, s.ForEach | s.FaceChallenge) for part in phrases(effect.phrase)):
        return _ENDLESS
    if isinstance(card, Trait) and effect.when is When.HAZARD:
        return Budget(per_new_room=1)
    if isinstance(card, Room):
        return _of_a_room(bearing, effect, card, counting)
    if isinstance(card, Encounter) and _is_once_a_life(effect):
        return _ENDLESS if bearing.in_play.bringers(card) else _encounters(bearing, counting)
    return _for_one_copy(bearing, effect, counting).times(_copies(bearing, card, counting))


def _of_a_room(bearing: Bearing, effect: CardEffect, room: Room, counting: Counting) -> Budget:
    copies = inf if bearing.in_play.bringers(room) else max(1, room.copies)
    if effect.when is When.HAZARD:
        return Budget(per_new_room=1, at_most=copies)
    if effect.attribute == "effect" and _moment(effect) == "the party enters a new room":
        return Budget(per_new_room=1, at_most=copies)
    # Only the party's own room has its `effect`.
    is_alone = effect.attribute == "effect" and not getattr(effect.phrase, "limit", None)
    return _for_one_copy(bearing, effect, counting).times(1 if is_alone else copies)


def _for_one_copy(bearing: Bearing, effect: CardEffect, counting: Counting) -> Budget:
    card, phrase = effect.card, effect.phrase
    if isinstance(card, Quest) and effect.when in (When.SUCCESS, When.FAILURE):
        return Budget(1)
    if effect.attribute == "starts_with":
        return Budget(1)
    if isinstance(phrase, e.Standing):
        return Budget(per_move=1)
    if not isinstance(phrase, e.Action | e.Trigger):
        return _ENDLESS
    if isinstance(phrase, e.Action) and phrase.target:
        return _ENDLESS
    if phrase.limit == "game":
        return Budget(1)
    if isinstance(phrase, e.Action):
        unlimited = Budget(_uses(bearing, card))
    else:
        unlimited = _events(bearing, phrase, counting)
    if unlimited == _ENDLESS and phrase.limit == "turn":
        # So many moves touch one more turn.
        return Budget(1, per_move=1)
    return unlimited


def _events(bearing: Bearing, trigger: e.Trigger, counting: Counting) -> Budget:
    event = trigger.event
    if not isinstance(event, e.Moment):
        return _ENDLESS
    if event.name == "the party enters a new room":
        return Budget(per_new_room=1)
    if event.name in ("a fight starts", "a fight ends"):
        return _fights(bearing, counting)
    if event.phase in (Phase.LEAVING, Phase.ENTERING, Phase.TURN_END):
        return Budget(per_move=1)
    return Budget(1) if event.phase is Phase.START else _ENDLESS


def _fights(bearing: Bearing, counting: Counting) -> Budget:
    """One with the room's encounters or the boss, and one whenever a step brings monsters."""
    if FIGHT in counting or _calls_the_boss(bearing):
        return _ENDLESS
    starters = (
        _times(bearing, effect, counting | {FIGHT})
        for effect in bearing.in_play.writing(ANY_MONSTER)
        if any(it.way is Way.RAISE for it in effect.footprint.writes_to(ANY_MONSTER))
        if not _has_a_fight_already(bearing, effect)
    )
    return _total([Budget(per_move=1), *starters])


def _calls_the_boss(bearing: Bearing) -> bool:
    effects = (it.phrase for it in bearing.in_play.writing(ANY_BOSS))
    return any(isinstance(part, s.CallBoss) for it in effects for part in phrases(it))


def _has_a_fight_already(bearing: Bearing, effect: CardEffect) -> bool:
    if isinstance(effect.phrase, e.Action):
        return effect.phrase.cost != "between rooms"
    if moment := _moment(effect):
        return moment in ("a fight starts", "a round starts", "a round ends")
    return _is_hostile(bearing, effect.card, frozenset())


def _is_hostile(bearing: Bearing, card: Declared, seen: Counting) -> bool:
    """It is a monster that is never on the party's side."""
    own = presence(card)
    return isinstance(card, Monster) and (
        own in seen
        or all(
            s.Recruit not in map(type, phrases(it.phrase))
            and _is_hostile(bearing, it.card, seen | {own})
            for it in bearing.in_play.bringers(card)
        )
    )


def _encounters(bearing: Bearing, counting: Counting) -> Budget:
    """How many are drawn. One that is discarded can come again at once."""
    in_play, mission = bearing.in_play, bearing.dungeon.mission
    if _ENCOUNTERS in counting or in_play.writing(Thing(Aspect.SETTING, "heroes per creature")):
        return _ENDLESS
    share = cards_for(mission.party_size.high, mission.heroes_per_creature)
    by_steps = (
        budget_of(bearing, effect, _ENCOUNTERS, Way.LOWER, counting | {_ENCOUNTERS})
        for effect in in_play.writing(_ENCOUNTERS)
    )
    return _total([Budget(per_new_room=share), *by_steps])


def _moment(effect: CardEffect) -> str | None:
    event = effect.phrase.event if isinstance(effect.phrase, e.Trigger) else None
    return event.name if isinstance(event, e.Moment) else None


def _is_once_a_life(effect: CardEffect) -> bool:
    match effect.phrase:
        case e.Trigger(timing="after", event=e.Deed(who=Pronoun(word="self" | "this"), verb=verb)):
            return verb in ("appear", "fall")
    return False


def _uses(bearing: Bearing, card: Declared) -> float:
    writes = (write for it in bearing.in_play.writing(*_USES) for write in it.footprint.writes)
    if not isinstance(card, Item) or any(
        it.thing in _USES and it.way is not Way.LOWER for it in writes
    ):
        return inf
    usual = bearing.dungeon.mission.consumable_uses if isinstance(card, Consumable) else inf
    return card.uses or usual


def _copies(bearing: Bearing, card: Declared, counting: Counting) -> float:
    """How many can come into play in one game. What leaves play doesn't come back."""
    if isinstance(card, Rule | Mission | Hero):
        return 1
    own = presence(card)
    if not isinstance(card, Item | Quest) or own in counting:
        return inf
    copies: float = card.copies if card.darkness else 0
    for effect in bearing.in_play.bringers(card):
        counts = [it.copies for it in effect.footprint.brings if it.name == card.name]
        count = sum(it if isinstance(it, int) else inf for it in counts)
        copies += _times(bearing, effect, counting | {own}).times(count).in_a_game
    return copies
