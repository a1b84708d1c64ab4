"""The effects that bear on a question about the dungeon: all that its answer hangs on."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from lu_lang.analysis.exploration.cutting.focus import (
    ROOM_DECK,
    Detail,
    Focus,
    reads_of,
    rooms_named_in,
)
from lu_lang.analysis.exploration.cutting.timing import (
    does_no_harm,
    falls_in_any_fight,
    is_of_a_fight,
    is_of_the_roll,
    is_untimed,
    verb_of,
)
from lu_lang.analysis.exploration.cutting.trimming import Trimmer, takes_at_random
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing, presence
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Boss, FigureCard, Hero, Monster, Status
from lu_lang.model.footprints import (
    Footprint,
    Played,
    Way,
    When,
    Write,
    footprint_of,
    footprints,
    reading,
    together,
)
from lu_lang.model.items import Attachment, Base, Item, Quest
from lu_lang.rules.bearing import FIGHTING, STATS_THAT_LAST, follows_from
from lu_lang.rules.builds import fits
from lu_lang.rules.card_effects import CardEffect, in_pack
from lu_lang.rules.in_play import InPlay, cards_in_play

_OF_HEALTH = frozenset({Aspect.HEALTH, Aspect.DAMAGE, Aspect.HEALING, Aspect.RESISTANCE})
_OF_DECKS = (Aspect.DECK, Aspect.FORESIGHT)
_CARRIED = (a.ANY_ITEM, a.ANY_STATUS, Thing(Aspect.LABEL))


class Kept(NamedTuple):
    effect: CardEffect
    phrases: tuple[Played, ...]
    """What stands for it in the small pack. None for a field that only names a card."""


class Bearing:
    def __init__(self, dungeon: Dungeon, focus: Focus) -> None:
        self.dungeon, self.focus = dungeon, focus
        self.things: set[Thing] = set()
        self.kept: list[Kept] = []
        self._names: dict[Aspect, set[str | None]] = {}
        self._counted = set(filter(reading(*focus.asked).reads_any, _CARRIED))
        """Of heroes, monsters and what they carry, those that are asked about."""
        self._want([a.ROOM, a.DARKNESS, a.TURN, *focus.asked, *[a.HEALTH] * focus.health])
        known = None
        while known != (len(self.things), len(self._counted)):
            known = len(self.things), len(self._counted)
            self._keep_effects()

    @cached_property
    def in_play(self) -> InPlay:
        pack, party = self.dungeon.pack, self.focus.party
        if party is None:
            return self.dungeon.in_play
        return cards_in_play(pack, self.dungeon.mission, [pack.named(Hero)[it] for it in party])

    def hangs_on(self, thing: Thing) -> bool:
        names = self._names.get(thing.aspect)
        return bool(names and (thing.name is None or None in names or thing.name in names))

    def tells(self, card: Declared) -> bool:
        """Whether it matters that the card is this one, and not another of its kind."""
        own = presence(card)
        return own in self.things or (not isinstance(card, FigureCard) and self.hangs_on(own))

    def writes(self, thing: Thing) -> list[CardEffect]:
        """The kept effects that change it."""
        return [it.effect for it in self.kept if it.effect.footprint.writes_to(thing)]

    @cached_property
    def of_quests(self) -> list[CardEffect]:
        """The effects in play that can give, take or end a quest, other than by its `find`."""
        writers = self.in_play.writing(Thing(Aspect.QUEST), Thing(Aspect.QUEST_END))
        bringers = (it for quest in self.dungeon.pack.quests for it in self.in_play.bringers(quest))
        effects = (*(it for it in writers if it.when is not When.FIND), *bringers)
        return list({id(it): it for it in effects}.values())

    @cached_property
    def left_out(self) -> list[CardEffect]:
        """Those that bear, and that this level of detail does without."""
        return list(filter(self._is_set_aside, self._mattering()))

    @cached_property
    def in_fights(self) -> list[CardEffect]:
        """The kept effects that may or may not go off in a fight."""
        return [it.effect for it in self.kept if is_untimed(it.effect)]

    def cards_of_fights(self, quests: Iterable[Quest]) -> set[int]:
        """By `id`, those that could act in a fight's rounds, if only to lose one of the quests."""
        own = [thing for it in quests for thing in (presence(it), Thing(Aspect.QUEST_END, it.name))]
        losing = (
            it
            for it in self.in_play.writing(*own)
            if is_untimed(it) and it.when is not When.ACTION
            if any(write.way is not Way.RAISE for write in it.footprint.writes_to(*own))
        )
        # A generous search leaves these out, but they may take a card that its route needs.
        decks = (thing for thing in self.things if thing.aspect is Aspect.DECK)
        stirring = (
            it for it in self.in_play.writing(*decks) if is_untimed(it) and not _is_chosen(it)
        )
        return {id(it.card) for it in (*self.in_fights, *losing, *stirring)}

    @cached_property
    def can_hurt(self) -> bool:
        """Whether anything can put a hero down outside fights."""
        return bool(self._harms)

    @cached_property
    def _harms(self) -> list[CardEffect]:
        """The effects that can fell a figure outside fights."""
        return [
            it
            for it in self.in_play.writing(a.HEALTH, a.ANY_HERO)
            if it.when not in (When.CONSULTED, When.STANDING) and not does_no_harm(it)
            if any(
                write.way is not Way.RAISE for write in it.footprint.writes_to(a.HEALTH, a.ANY_HERO)
            )
        ]

    @cached_property
    def _words_of_harms(self) -> Footprint:
        return together(footprint_of(it.phrase, it.card) for it in self._harms)

    @property
    def follows_health(self) -> bool:
        return self.hangs_on(a.HEALTH) and self.can_hurt

    # Which effects take part

    def _is_considered(self, effect: CardEffect) -> bool:
        if _is_of_the_boss(effect) and effect.footprint.writes:
            return self.boss_fight_counts
        return not self._is_set_aside(effect)

    def _is_set_aside(self, effect: CardEffect) -> bool:
        if _is_of_the_boss(effect) or not effect.footprint.writes:
            return False
        is_declined = self.focus.idle and _is_chosen(effect)
        return is_declined or (
            self.focus.detail is not Detail.EXACT and self._is_beyond_detail(effect)
        )

    @cached_property
    def boss_fight_counts(self) -> bool:
        """It ends the game, unless the boss is kept away. Only a quest can still be completed."""
        ends = [thing for thing in self.focus.asked if thing.aspect is Aspect.QUEST_END]
        return any(it.when is not When.FIND for it in self.in_play.writing(*ends)) or any(
            write.way is Way.PREVENT and write.thing.aspect is Aspect.BOSS
            for effect in self.in_play.writing(a.ANY_BOSS)
            for write in effect.footprint.writes
        )

    def _is_beyond_detail(self, effect: CardEffect) -> bool:
        if self.focus.detail is Detail.SAMPLED:
            return _only_looks(effect)
        if self._only_draws_for_a_quest(effect):
            return True
        if self.focus.detail is Detail.GENEROUS:
            return False
        aspects = {write.thing.aspect for write in effect.footprint.writes}
        return Aspect.FORESIGHT in aspects and aspects.issubset(_OF_DECKS)

    def _only_draws_for_a_quest(self, effect: CardEffect) -> bool:
        """Following it would mean following every quest. The small pack draws at will instead."""
        quest_ends = Thing(Aspect.QUEST_END)
        if effect.when is When.FAILURE or not effect.footprint.reads_any(quest_ends):
            return False
        steps = [part for part in phrases(effect.phrase) if isinstance(part, s.Operation)]
        only_draws = all(isinstance(step, s.Draw) and step.deck == "treasure" for step in steps)
        return bool(steps) and only_draws and self._only_rooms_end_quests

    @cached_property
    def _only_rooms_end_quests(self) -> bool:
        return all(it.when is When.FIND for it in self.in_play.writing(Thing(Aspect.QUEST_END)))

    def _answers_any_quest(self, effect: CardEffect) -> bool:
        """Whether `other_quests` can set it off, so that no quest need be followed for it."""
        trigger = effect.phrase
        return (
            self.focus.detail in (Detail.GENEROUS, Detail.SAMPLED)
            and isinstance(trigger, e.Trigger)
            and isinstance(trigger.event, e.Moment)
            and trigger.event.name == "a quest is completed"
            and not footprint_of((trigger.condition, trigger.steps), effect.card).reads_any(
                Thing(Aspect.QUEST_END)
            )
            and self._only_rooms_end_quests
        )

    @cached_property
    def on_any_quest(self) -> list[CardEffect]:
        """The kept effects that finishing a quest sets off, though that quest isn't followed."""
        return [it.effect for it in self.kept if self._answers_any_quest(it.effect)]

    @cached_property
    def quests_at_will(self) -> int:
        """How many quests that aren't followed could be finished in one room, if that bears."""
        if self.focus.detail is not Detail.GENEROUS or not self.on_any_quest:
            return 0
        quests = (card for card in self.in_play.cards if isinstance(card, Quest))
        return sum(quest.copies for quest in quests if not self.tells(quest))

    # The closure

    def _want(self, things: Iterable[Thing]) -> None:
        for thing in things:
            if thing not in self.things and self._is_followed(thing):
                self.things.add(thing)
                self._names.setdefault(thing.aspect, set()).add(thing.name)
                self._want(self._follows_from(thing))

    def _is_followed(self, thing: Thing) -> bool:
        if thing.aspect is Aspect.FORESIGHT:
            return self.focus.party is not None and not self.focus.idle
        if thing.aspect in _OF_HEALTH:
            return self.can_hurt or thing == a.HEALTH
        return thing.aspect not in FIGHTING or thing in STATS_THAT_LAST

    def _follows_from(self, thing: Thing) -> Iterable[Thing]:
        if thing.aspect is Aspect.LABEL:
            cards = (it for it in self.in_play.cards if isinstance(it, Item | Status))
            return [presence(card) for card in cards if thing.name in card.tags]
        by_the_rules = follows_from(thing, self.in_play.in_decks)
        if thing == a.HEALTH:
            # Heroes heal after a fight.
            return [*by_the_rules, a.ANY_MONSTER] if self.can_hurt else [a.FULL_HEALTH]
        if thing == a.FULL_HEALTH:
            return [a.HEALTH, Thing(Aspect.SETTING, "hero health")]
        if thing.aspect is Aspect.MONSTER and self._words_of_harms.reads_any(thing):
            return by_the_rules
        if thing.aspect in FIGHTING:
            return [it for it in by_the_rules if it.aspect in (*_OF_HEALTH, Aspect.SETTING)]
        return [it for it in by_the_rules if it.aspect not in FIGHTING]

    def _keep_effects(self) -> None:
        bearing = list(filter(self._is_considered, self._mattering()))
        # An action counts for being taken at all, where something follows from that.
        heeded = {id(it.card) for it in bearing if it.when is When.SIDE_EFFECT}
        heeds_any = any(verb_of(it.phrase) == "use" for it in bearing)
        if heeded or heeds_any:
            chosen = set(map(id, bearing))
            bearing = [
                it
                for it in self.in_play.effects
                if id(it) in chosen
                or (
                    it.when is When.ACTION
                    and (id(it.card) in heeded or (heeds_any and self.hangs_on(presence(it.card))))
                    and self._is_considered(it)
                )
            ]
        trimmer = Trimmer(self.dungeon.pack, self.focus.detail, self)
        self.kept = [Kept(it, tuple(trimmer.trimmed(it))) for it in bearing]
        for kept in self.kept:
            self._want(self._reads(kept))

    def _mattering(self) -> list[CardEffect]:
        writers = self.in_play.writing(*self.things)
        return [it for it in writers if self.matters(it, it.footprint.writes)]

    def matters(self, effect: CardEffect, writes: Iterable[Write]) -> bool:
        for write in writes:
            if self.hangs_on(write.thing) and not self._is_assumed_away(effect, write):
                return True
        return False

    def _is_assumed_away(self, effect: CardEffect, write: Write) -> bool:
        aspect = write.thing.aspect
        if aspect is Aspect.DECK and self.focus.detail in (Detail.GENEROUS, Detail.ROUGH):
            # Its decks have no order, and hold from the start what can be put into them.
            return self.focus.detail is Detail.GENEROUS or write.thing != ROOM_DECK
        if aspect is Aspect.HERO and self._is_rough_about(effect):
            return True
        if aspect is Aspect.MONSTER and self._only_calls_an_ally(effect, write.thing):
            return True
        if aspect is Aspect.BOSS and effect.when is When.SET_UP:
            return True
        if aspect is Aspect.HEALTH and effect.when is When.CONSULTED:
            return not isinstance(effect.card, Hero)
        if not does_no_harm(effect) or (aspect is Aspect.BOSS and write.way is Way.PREVENT):
            return False
        is_harm = aspect in _OF_HEALTH and (aspect, write.way) != (Aspect.HEALTH, Way.RAISE)
        is_lending = (
            aspect is Aspect.ITEM and write.way is Way.ALTER and bool(effect.footprint.brings)
        )
        return is_harm or is_lending or aspect in (Aspect.HERO, Aspect.BOSS)

    def _only_calls_an_ally(self, effect: CardEffect, monster: Thing) -> bool:
        """An ally makes no fight and ends none, so it counts only where an effect speaks of it."""
        steps = footprints(effect.phrase, effect.card)
        writing = [step for step, own in steps if own.writes_to(monster)]
        return (
            isinstance(effect.card, Item | Hero)
            and not (monster in self.things or a.ANY_MONSTER in self._counted)
            and bool(writing)
            and all(isinstance(step, s.Summon) for step in writing)
        )

    def _is_rough_about(self, effect: CardEffect) -> bool:
        """A hero who leaves is as one who is down, but for the cards that go along."""
        is_generous = self.focus.detail is Detail.GENEROUS
        if effect.footprint.reads_any(a.HEALTH):
            # The party survives its wounds.
            is_rough = is_generous or self.focus.party is not None
        else:
            is_rough = is_generous and self._counted.isdisjoint(_CARRIED)
        return is_rough and a.ANY_HERO not in self._counted

    def _reads(self, kept: Kept) -> Iterator[Thing]:
        effect, pack = kept.effect, self.dungeon.pack
        card, reads = effect.card, effect.footprint.reads
        written = footprint_of(effect.phrase, card).reads
        unwritten = [thing for thing in reads if thing not in written]
        if isinstance(card, Attachment) and a.ANY_ITEM in unwritten:
            unwritten.remove(a.ANY_ITEM)
            yield from (presence(it) for it in pack.every(Base) if fits(it, [card.slot]))
        yield from unwritten
        yield presence(card)
        yield from rooms_named_in(kept.phrases)
        own = in_pack(pack, self._footprint_to_follow(kept))
        self._counted.update(filter(own.reads_any, (a.ANY_HERO, a.ANY_MONSTER, *_CARRIED)))
        is_loose = self._answers_any_quest(effect)
        yield from (it for it in own.reads if not (is_loose and it.aspect is Aspect.QUEST_END))
        if is_loose and self.focus.detail is Detail.SAMPLED:
            yield from reads_of(tuple(room for quest in pack.quests for room in quest.find))
        # A monster brings its own fight.
        if (is_of_a_fight(effect) or is_untimed(effect)) and not isinstance(card, Monster):
            yield a.ANY_MONSTER
        if self._may_lapse(effect) and effect.when is When.STANDING and not is_of_the_roll(effect):
            yield a.HEALTH

    def _footprint_to_follow(self, kept: Kept) -> Footprint:
        parts = list(footprints(kept.phrases, kept.effect.card))
        unread = {id(step.what) for step, _ in parts if takes_at_random(step, self.focus.detail)}
        if falls_in_any_fight(kept.effect) and not self._allies_stay:
            unread |= {id(it.event) for it in kept.phrases if isinstance(it, e.Trigger)}
        return together(own for part, own in parts if id(part) not in unread)

    @cached_property
    def _allies_stay(self) -> bool:
        """Then a creature can fall to damage outside fights."""
        callers = self.in_play.writing(a.ANY_MONSTER)
        steps = phrases(tuple(it.phrase for it in callers))
        return any(
            isinstance(it, s.Recruit) or (isinstance(it, s.Summon) and it.stays) for it in steps
        )

    def _may_lapse(self, effect: CardEffect) -> bool:
        """A hero who is down has no effects, and only health tells when that is."""
        return isinstance(effect.card, Item | Status | Hero) and self._goes_on_after_a_fall

    @property
    def _goes_on_after_a_fall(self) -> bool:
        return self.focus.party is None and len(self.dungeon.pack.heroes) > 1 and self.can_hurt

    @property
    def heroes_fall_unseen(self) -> bool:
        """Some may be down outside a fight, and health isn't followed to tell who."""
        return self._goes_on_after_a_fall and not self.hangs_on(a.HEALTH)

    def lapses_unseen(self, effect: CardEffect) -> bool:
        """It may stop working, and health isn't followed to tell when."""
        return self._may_lapse(effect) and self.heroes_fall_unseen


def _is_of_the_boss(effect: CardEffect) -> bool:
    return isinstance(effect.card, Boss) and effect.when is not When.CONSULTED


def _only_looks(effect: CardEffect) -> bool:
    """It reveals cards, and does nothing else but wear out."""
    wear = (presence(effect.card), Thing(Aspect.STAT, "uses"))
    writes = (it.thing for it in effect.footprint.writes if it.thing not in wear)
    return {thing.aspect for thing in writes} == {Aspect.FORESIGHT}


def _is_chosen(effect: CardEffect) -> bool:
    return effect.when is When.ACTION and not isinstance(effect.card, Monster)
