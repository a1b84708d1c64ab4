"""Cuts an effect down to the steps that bear, and leaves open what only a real fight could tell."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeGuard

from lu_lang import limits
from lu_lang.analysis.exploration.conditions import rewritten
from lu_lang.analysis.exploration.cutting.focus import (
    ROOM_DECK,
    Detail,
)
from lu_lang.analysis.exploration.cutting.open_steps import AnythingGoes, EitherWay
from lu_lang.analysis.exploration.cutting.timing import (
    IN_A_FIGHT,
    can_be_timed,
    is_of_a_fight,
    is_of_the_roll,
    is_untimed,
)
from lu_lang.analysis.exploration.stand_ins import changed
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Phrase, construct
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import Played, Write, footprint_of
from lu_lang.model.pack import Pack
from lu_lang.rules.bearing import FIGHTING, STATS_THAT_LAST
from lu_lang.rules.card_effects import CardEffect, in_pack
from lu_lang.rules.made_formulas import number

_NOTHING = construct(s.Nothing, {})
_ANYTHING_GOES = construct(AnythingGoes, {})
_ON_ENTERING = construct(e.Moment, {"name": "the party enters a room"})
_ANY_FIGURE = construct(f.Group, {"quantifier": "one", "noun": "figure"})
_COIN = construct(f.NumberDice, {"count": 1, "sides": 2})
_COIN_FALLS = construct(f.Compare, {"left": _COIN, "operator": "equal", "right": number(1)})
"""To a verdict, what hangs on this may hold or not."""


class Closure(Protocol):
    """What a question is so far known to hang on."""

    def hangs_on(self, thing: Thing) -> bool: ...

    def matters(self, effect: CardEffect, writes: Iterable[Write]) -> bool: ...

    def lapses_unseen(self, effect: CardEffect) -> bool: ...

    @property
    def heroes_fall_unseen(self) -> bool: ...


class Trimmer:
    def __init__(self, pack: Pack, detail: Detail, closure: Closure) -> None:
        self._pack, self._detail, self._closure = pack, detail, closure

    def trimmed(self, effect: CardEffect) -> Iterator[Played]:
        phrase = effect.phrase
        if isinstance(phrase, e.Trigger):
            yield from self._trigger(effect, phrase)
        elif isinstance(phrase, e.Action):
            yield self._action(effect, phrase)
        elif isinstance(phrase, e.Standing):
            steps = tuple(step for step in phrase.steps if self._has_a_say(effect, step))
            about_damage = all(isinstance(step, s.Resist) for step in steps)
            if not about_damage and self._is_open((phrase.condition, steps), effect):
                yield _trigger_on(_ON_ENTERING, (_ANYTHING_GOES,))
            elif self._closure.lapses_unseen(effect) and is_of_the_roll(effect):
                yield changed(phrase, condition=_COIN_FALLS, steps=steps)
            else:
                yield changed(phrase, steps=steps)
        elif isinstance(phrase, s.Operation):
            yield from self._steps(effect, [phrase])
        elif phrase:
            yield phrase

    def _trigger(self, effect: CardEffect, trigger: e.Trigger) -> Iterator[e.Trigger]:
        condition, untimed = trigger.condition, is_untimed(effect)
        if can_be_timed(effect):
            known = (Aspect.DAMAGE, Aspect.HEALING, Aspect.ATTACK) if untimed else ()
            steps = self._steps(effect, trigger.steps, known)
            is_open = self._is_open((trigger.event, condition), effect, known)
            if is_open or self._closure.lapses_unseen(effect) or (untimed and trigger.limit):
                steps = (construct(EitherWay, {"steps": steps}),)
            if is_open:
                event = rewritten(trigger.event, _wherever_they_stand)
                yield changed(trigger, event=event, condition=None, steps=steps)
            else:
                yield changed(trigger, steps=steps)
        if untimed:
            # Any number of times could take the party anywhere, by too many ways to sample.
            is_boundless = not trigger.limit and effect.footprint.writes_to(a.DARKNESS, a.TURN)
            gives_up = is_boundless and self._detail is Detail.SAMPLED
            steps = (_ANYTHING_GOES,) if gives_up else self._steps(effect, trigger.steps)
            yield changed(
                _trigger_on(IN_A_FIGHT, steps),
                limit=trigger.limit,
                condition=None if self._is_open(condition, effect) else condition,
            )

    def _action(self, effect: CardEffect, action: e.Action) -> e.Action:
        steps, target = self._steps(effect, action.steps), action.target
        if self._is_open(target, effect):
            does_nothing = all(step is _NOTHING for step in steps)
            on_several = isinstance(target, f.Group) and target.quantifier == "all"
            steps = (_ANYTHING_GOES,) if on_several and not does_nothing else steps
            target = _ANY_FIGURE
        elif not self._is_open(action.condition, effect):
            return changed(action, steps=steps)
        open_steps = (construct(EitherWay, {"steps": steps}),)
        if is_untimed(effect):
            return changed(action, target=target, condition=None, steps=steps)
        # Whether it can be taken isn't known, so it is one use of a card at most, or none.
        return changed(action, target=target, condition=None, steps=open_steps)

    def _steps(
        self, effect: CardEffect, steps: Sequence[Any], known: Sequence[Aspect] = ()
    ) -> tuple[Any, ...]:
        return tuple(self._step(effect, step, known) for step in steps)

    def _step(self, effect: CardEffect, step: Played, known: Sequence[Aspect]) -> Played:
        # These decide whether a use is spent, whatever they lead to.
        is_needed = isinstance(step, s.Optional | s.Spend | s.Alternative)
        if not is_needed and not self._has_a_say(effect, step):
            return _NOTHING
        nested = {
            name: self._steps(effect, part, known)
            for name, part in step.__dict__.items()
            if isinstance(part, tuple) and part and isinstance(part[0], s.Operation | s.Alternative)
        }
        own = tuple(part for name, part in step.__dict__.items() if name not in nested)
        if self._is_open(own, effect, known):
            return construct(EitherWay, nested) if isinstance(step, s.Branch) else _ANYTHING_GOES
        writes = step.footprint(effect.card).writes
        of_tiles = any(
            it.thing == ROOM_DECK or it.thing.aspect is Aspect.FORESIGHT for it in writes
        )
        if of_tiles and self._detail in (Detail.ROUGH, Detail.SAMPLED):
            return _ANYTHING_GOES
        of_a_deck = any(it.thing.aspect is Aspect.DECK for it in writes)
        if of_a_deck and self._detail is Detail.SAMPLED and not _can_be_sampled(step):
            return _ANYTHING_GOES
        if takes_at_random(step, self._detail):
            return construct(EitherWay, {"steps": (step,)})
        if isinstance(step, s.Reveal) and step.deck != "room":
            # The card behind each exit tells something of the next tile too.
            if self._closure.hangs_on(Thing(Aspect.DECK, step.deck)):
                return _ANYTHING_GOES
            return construct(EitherWay, {"steps": (changed(step, deck="room"),)})
        if (groups := _heroes_in(step)) and self._closure.heroes_fall_unseen:
            some = {name: _some_of(group) for name, group in groups.items()}
            return construct(EitherWay, {"steps": (changed(step, **nested, **some),)})
        return changed(step, **nested) if nested else step

    def _has_a_say(self, effect: CardEffect, step: Played) -> bool:
        footprint = in_pack(self._pack, footprint_of(step, effect.card))
        return self._closure.matters(effect, footprint.writes)

    def _is_open(self, parts: object, effect: CardEffect, known: Sequence[Aspect] = ()) -> bool:
        """Whether a formula or a selector among them reads what only a real fight could give."""
        in_a_fight = is_of_a_fight(effect)
        # The small pack doesn't keep a monster's health.
        knows_health = not (in_a_fight or effect.footprint.reads_any(a.ANY_MONSTER, a.ANY_BOSS))
        for part in phrases(parts):
            if isinstance(part, e.Occurrence | e.Moment | s.Operation):
                continue
            if not isinstance(part, Played):
                return True
            if (
                isinstance(part, f.Formula)
                and _heroes_in(part)
                and self._closure.heroes_fall_unseen
            ):
                return True
            for thing in part.footprint(effect.card).reads:
                if thing.aspect not in FIGHTING or thing.aspect in known:
                    continue
                is_health = thing in (a.HEALTH, a.FULL_HEALTH)
                lasts = knows_health if is_health else thing in STATS_THAT_LAST
                if not lasts and not (isinstance(part, s.Duration) and in_a_fight):
                    return True
        return False


def takes_at_random(step: Played, detail: Detail) -> TypeGuard[s.Discard]:
    """It may or may not take an item that bears, so the other items needn't be followed."""
    group = step.what if isinstance(step, s.Discard) and detail is not Detail.EXACT else None
    return (
        isinstance(group, f.Group)
        and (group.noun, group.quantifier) == ("item", "random")
        and not (group.labels or group.most)
    )


def _heroes_in(part: Played) -> dict[str, f.Group]:
    """By field, its groups that a hero drops out of by falling. Someone is left to be `a hero`."""
    return {
        name: it
        for name, it in part.__dict__.items()
        if isinstance(it, f.Group) and a.ANY_HERO in it.means(None)
        if f.is_whole_group(it) or it.labels or it.status_test or it.other or it.exception
    }


def _some_of(group: f.Group) -> f.Group:
    return changed(group, most=limits.NUMBER) if group.picking == "all" else group


def _can_be_sampled(step: Played) -> bool:
    is_plain_draw = isinstance(step, s.Draw) and step.keep is None
    return is_plain_draw or isinstance(step, s.Mill | s.ShuffleDeck)


def _trigger_on(event: e.Moment, steps: tuple[Any, ...]) -> e.Trigger:
    return construct(e.Trigger, {"timing": "after", "event": event, "steps": steps})


def _wherever_they_stand(part: Phrase) -> Phrase | None:
    return changed(part, near=None, quantifier="one") if isinstance(part, f.Group) else None
