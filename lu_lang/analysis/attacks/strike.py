"""The damage that one attack gets through. Damage beyond the target's health counts too."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, NamedTuple, NoReturn

from lu_lang import limits, progress
from lu_lang.analysis.attacks.branches import Branches, Watched
from lu_lang.analysis.attacks.stage import Duel, Staged, Stager
from lu_lang.analysis.dice.distributions import pool_weights
from lu_lang.analysis.dice.weights import TooManyOutcomes, Weights, mapped, weights_from
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules.attacks import attack, extra_event, parts_of
from lu_lang.engine.rules.health import resistances
from lu_lang.engine.rules.standing import attack_event, cannot_attack
from lu_lang.engine.state.chance import Chance, NeedsChance, NoChance
from lu_lang.engine.state.context import Event
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.pools import AttackPool
from lu_lang.engine.state.table import GameOver
from lu_lang.engine.state.watcher import Watcher
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.fields import effects_of, phrases, specs
from lu_lang.model.figures import Status
from lu_lang.model.footprints import footprint_of, footprints
from lu_lang.model.pack import Pack
from lu_lang.model.values import Card
from lu_lang.model.variables import variables_in
from lu_lang.rules.attack import Keep, is_hit
from lu_lang.rules.damage import damage_left
from lu_lang.rules.past_limits import within

Staging = Callable[[Chance, Watcher], Staged]
"""Sets an attack up afresh."""


class Traces(NamedTuple):
    """What a card's text has to do with attacks."""

    steps_in: bool
    """It has a trigger that may change what the attack in hand deals."""
    parts: tuple[Phrase, ...]
    """Its phrases, and those of the statuses that it gives."""


class Striker(Stager):
    def __init__(self, pack: Pack, book: Rulebook | None = None) -> None:
        super().__init__(pack, book)
        self.stagings = 0
        """The measure of work done so far."""
        self._traces: dict[int, Traces] = {}
        self._scores: dict[AttackPool, Weights] = {}
        self._plays: dict[Duel, Weights] = {}

    def damage(self, duel: Duel) -> Weights:
        """Raises `TooManyOutcomes`."""
        weights, whole = self.without_triggers(duel)
        if weights and whole:
            return weights
        if duel not in self._plays:
            self._plays[duel] = self._played(partial(self.stage, duel))
        return self._plays[duel]

    def damage_after(self, stage: Staging) -> Weights:
        """Of an attack that is set up in some other way than as a duel."""
        weights, whole = self._quickly(stage)
        return weights if weights and whole else self._played(stage)

    def without_triggers(self, duel: Duel) -> tuple[Weights | None, bool]:
        """The damage if it can be had quickly, and whether no trigger could change it."""
        return self._quickly(partial(self.stage, duel))

    def _quickly(self, stage: Staging) -> tuple[Weights | None, bool]:
        self.stagings += 1
        progress.pulse()
        with suppress(NeedsChance):
            staged = stage(NoChance(), _NOBODY)
            whole = not any(self.traces(card).steps_in for card in cards_in(staged))
            return self._worked_out(staged), whole
        return None, False

    def glimpse(self, duel: Duel) -> Staged:
        """One way that the duel can start, for what doesn't hang on a roll."""
        return self.stage(duel, Chance(0), _NOBODY)

    def traces(self, card: Declared) -> Traces:
        if id(card) not in self._traces:
            parts = tuple(self._with_statuses(card))
            triggers = (part for part in parts if isinstance(part, e.Trigger))
            self._traces[id(card)] = Traces(any(_steps_in(it, card) for it in triggers), parts)
        return self._traces[id(card)]

    @cached_property
    def named_items(self) -> set[str | None]:
        """Those that some card asks about by name, so that no other can stand for them."""
        cards = self.pack.every(Card)
        asked = footprint_of(tuple(map(_bearing_on_attacks, cards))).reads
        return {thing.name for thing in asked if thing.aspect is Aspect.ITEM}

    def parts_in(self, staged: Staged) -> Iterator[Phrase]:
        return (part for card in cards_in(staged) for part in self.traces(card).parts)

    def _with_statuses(self, card: Declared) -> Iterator[Phrase]:
        waiting, seen = [card], set()
        while waiting:
            each = waiting.pop()
            for part, own in footprints(_bearing_on_attacks(each), each):
                yield part
                for brought in own.brings:
                    if Status.keyword in brought.kinds and brought.name not in seen:
                        seen.add(brought.name)
                        waiting.append(self.pack.named(Status)[brought.name])

    def _worked_out(self, staged: Staged) -> Weights:
        table, attacker, arm, target = staged
        if cannot_attack(table, attacker, arm, target):
            return {0: 1}

        def event_of() -> Event:
            event = attack_event(table, attacker, arm, target)
            event.faces = _UNROLLED
            return event

        def extra_of(damage_type: str | None) -> Event:
            event = extra_event(table, event_of(), damage_type)
            event.faces = _UNROLLED
            return event

        def resisted(event: Event) -> list[int | None]:
            return [worth for _, worth in resistances(table, target, event)]

        parts = parts_of(table, arm, target, event_of())
        pool = table.book.pools[tuple(part for part, _ in parts)]
        if pool not in self._scores:
            names, dice = [die.name for die in pool.dice], table.book.die_cards
            self._scores[pool] = pool_weights(
                names, pool.numbers, pool.per, pool.rerolls, dice, pool.notated
            )
            if pool.roll.keep:
                self._scores[pool] = _kept_of_two(self._scores[pool], pool.roll.keep)
        bonus = sum(part.rest(context) for part, context in parts if part.rest)
        extras = [(part.extra, context) for part, context in parts if part.extra]
        # The first packet has hurt the target by the time the others land.
        if extras and self._reads_health_late(staged):
            raise NeedsChance
        extra = sum(
            damage_left(amount(context), resisted(extra_of(context.damage_type(kind))))
            for (amount, kind), context in extras
        )
        resists = resisted(event_of())
        within(limits.NUMBER, max(0, max(self._scores[pool]) + bonus), "the attack")
        return mapped(
            self._scores[pool],
            lambda score: (
                damage_left(score + bonus, resists) + extra if is_hit(score + bonus) else 0
            ),
        )

    def _reads_health_late(self, staged: Staged) -> bool:
        late = [
            part
            for part in self.parts_in(staged)
            if type(part) is s.AddDamage
            or (type(part) is e.Standing and footprint_of(part).writes_to(a.RESISTANCE))
        ]
        return reads(phrases(tuple(late)), a.HEALTH)

    def _played(self, stage: Staging) -> Weights:
        branches = Branches(_watched(list(self.parts_in(stage(Chance(0), _NOBODY)))))

        def play() -> int:
            progress.pulse()
            tally = _Tally()
            table, attacker, arm, target = stage(branches, tally)
            tally.target, tally.health = target, target.health
            with suppress(GameOver):
                if not cannot_attack(table, attacker, arm, target):
                    attack(table, attacker, arm, target)
            return tally.dealt

        chances: dict[int, Fraction] = defaultdict(Fraction)
        for plays, (dealt, chance) in enumerate(branches.each(play)):
            self.stagings += 1
            chances[dealt] += chance
            if plays > limits.ATTACKS_PLAYED:
                raise TooManyOutcomes
        return weights_from(chances)


def _kept_of_two(weights: Weights, keep: Keep) -> Weights:
    """A total is kept where both rolls are no better, and not both are worse."""
    kept, worse = {}, 0
    for total in sorted(weights, reverse=keep is min):
        kept[total] = (worse + weights[total]) ** 2 - worse**2
        worse += weights[total]
    return kept


def _bearing_on_attacks(card: Declared) -> tuple[Phrase, ...]:
    """Leaves out when a boss comes, and the effects that no attack can set off."""
    own = (getattr(card, field, None) for field in ("attack", "health"))
    effects = (
        effect
        for effect in effects_of(card)
        if isinstance(effect, e.Standing)
        or (isinstance(effect, e.Trigger) and not _comes_outside(effect.event))
    )
    return (*filter(None, own), *effects)


def _comes_outside(event: e.TriggerEvent) -> bool:
    """Of an attack and the figures' coming. A fall ends the attack that is counted."""
    return isinstance(event, e.Moment | e.Handling) or (
        isinstance(event, e.Deed) and event.verb in ("activate", "fall")
    )


def cards_in(staged: Staged) -> list[Declared]:
    return [piece.card for piece in staged.table.pieces()]


def reads(parts: Iterable[Phrase], thing: Thing) -> bool:
    """Whether a formula, a distance or a `wounded` among them hangs on it."""
    terms = (
        part
        for part in parts
        if isinstance(part, f.Formula | f.Near) or (isinstance(part, f.Group) and part.wounded)
    )
    return any(term.footprint(None).reads_any(thing) for term in terms)


def _steps_in(trigger: e.Trigger, card: Declared) -> bool:
    verb = trigger.event.verb
    if verb == "appear":
        return False
    if verb in ("roll", "take", "resist") or (verb == "attack" and trigger.timing != "after"):
        return True
    # Once the damage is done, a move or a status comes too late to change it.
    written = {write.thing.aspect for write in footprint_of(trigger.steps, card).writes}
    return not written <= {Aspect.POSITION, Aspect.STATUS}


def _watched(parts: Sequence[Phrase]) -> Watched:
    rerolled = frozenset(part.symbol for part in parts if isinstance(part, s.Reroll | s.Explode))
    rerolled = rerolled.union(*[(it.old, it.new) for it in parts if isinstance(it, s.TurnDice)])
    if s.PickRerolls in map(type, parts):
        return Watched(None, rerolled, by_die=True)
    if "matching dice" in variables_in(parts):
        return Watched(None, rerolled)
    spoken_of = (
        part.__dict__[spec.attribute]
        for part in parts
        for spec in specs(type(part))
        if spec.ref and "symbol" in spec.ref.kinds
    )
    return Watched(frozenset(filter(None, spoken_of)), rerolled)


class _Tally(Watcher):
    target: Figure | None = None
    health = dealt = 0

    def damaged(self, target: Figure, amount: int, *_: Any) -> None:
        if target is self.target:
            self.dealt += amount
            # It is kept standing, so that the packets that follow are counted.
            target.health = max(1, target.health)

    def fell(self, figure: Figure, source: Piece) -> None:
        if figure is self.target:
            self.dealt = max(self.dealt, self.health)


class _Unrolled(Sequence[Any]):
    def __getitem__(self, at: object) -> NoReturn:
        raise NeedsChance

    def __len__(self) -> NoReturn:
        raise NeedsChance


_NOBODY, _UNROLLED = Watcher(), _Unrolled()
