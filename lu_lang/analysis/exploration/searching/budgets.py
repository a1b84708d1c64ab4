"""The most that cards can raise or lower a number, by their amounts, uses and copies."""

from math import inf
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.dice.bounds import bounds_of
from lu_lang.analysis.exploration.cutting.bearing import Bearing
from lu_lang.model import effects as e
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing, presence
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Hero
from lu_lang.model.footprints import Phase, Way, When, Write
from lu_lang.model.items import Consumable, Item, Quest
from lu_lang.model.missions import Mission, Rule
from lu_lang.model.rooms import Room
from lu_lang.model.vocabulary import Die, Trait
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.formulas import NeedsGame

_USES = (Thing(Aspect.STAT, "uses"), Thing(Aspect.SETTING, "consumable uses"))


class Budget(NamedTuple):
    """The three add up. Each may be infinite."""

    in_all: float = 0
    per_new_room: float = 0
    per_move: float = 0

    def over(self, moves: int) -> float:
        return self.in_all + (self.per_new_room + self.per_move) * moves if moves else self.in_all

    @property
    def in_a_game(self) -> float:
        return inf if self.per_new_room or self.per_move else self.in_all

    def times(self, factor: float) -> "Budget":
        return Budget(*(part * factor if part and factor else 0 for part in self))


_ENDLESS = Budget(inf)


def budget_for(bearing: Bearing, thing: Thing, way: Way) -> Budget:
    """`way` is to raise or to lower. To set is to do either, by any amount."""
    opposite = Way.LOWER if way is Way.RAISE else Way.RAISE
    parts = [
        _times(bearing, effect, frozenset()).times(_amount(bearing, write))
        for effect in bearing.writes(thing)
        for write in effect.footprint.writes_to(thing)
        if write.way is not opposite
    ]
    return Budget(*map(sum, zip(*parts, strict=True)))


def _amount(bearing: Bearing, write: Write) -> float:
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


def _times(bearing: Bearing, effect: CardEffect, bringing: frozenset[Thing]) -> Budget:
    """How often its steps are taken. `bringing` has the cards whose copies are being counted."""
    phrase = effect.phrase
    if any(isinstance(part, s.ForEach | s.FaceChallenge) for part in phrases(phrase)):
        return _ENDLESS
    if effect.when is When.HAZARD and isinstance(effect.card, Room | Trait):
        return Budget(per_new_room=1)
    return _for_one_copy(bearing, effect).times(_copies(bearing, effect.card, bringing))


def _for_one_copy(bearing: Bearing, effect: CardEffect) -> Budget:
    card, phrase = effect.card, effect.phrase
    if isinstance(card, Quest) and effect.when in (When.SUCCESS, When.FAILURE):
        return Budget(1)
    if effect.attribute == "starts_with":
        return Budget(1)
    if not isinstance(phrase, e.Action | e.Trigger):
        return _ENDLESS
    if isinstance(phrase, e.Action) and phrase.target:
        return _ENDLESS
    if phrase.limit == "game":
        return Budget(1)
    if isinstance(phrase, e.Action):
        return Budget(_uses(bearing, card))
    if not isinstance(phrase.event, e.Moment):
        return _ENDLESS
    if phrase.event.name == "the party enters a new room":
        return Budget(per_new_room=1)
    is_each_move = phrase.event.phase in (Phase.LEAVING, Phase.ENTERING, Phase.TURN_END)
    if is_each_move:
        return Budget(per_move=1)
    return Budget(1) if phrase.event.phase is Phase.START else _ENDLESS


def _uses(bearing: Bearing, card: Declared) -> float:
    writes = (write for it in bearing.in_play.writing(*_USES) for write in it.footprint.writes)
    if not isinstance(card, Item) or any(
        it.thing in _USES and it.way is not Way.LOWER for it in writes
    ):
        return inf
    usual = bearing.dungeon.mission.consumable_uses if isinstance(card, Consumable) else inf
    return card.uses or usual


def _copies(bearing: Bearing, card: Declared, bringing: frozenset[Thing]) -> float:
    """How many can come into play in one game. What leaves play doesn't come back."""
    if isinstance(card, Rule | Mission | Hero):
        return 1
    own = presence(card)
    if not isinstance(card, Item | Quest) or own in bringing:
        return inf
    copies: float = card.copies if card.darkness else 0
    for effect in bearing.in_play.bringers(card):
        counts = [it.copies for it in effect.footprint.brings if it.name == card.name]
        count = sum(it if isinstance(it, int) else inf for it in counts)
        copies += _times(bearing, effect, bringing | {own}).times(count).in_a_game
    return copies
