"""Whether any bare weapon can hurt a monster, by making the attacks in the engine."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import product

from lu_lang import limits
from lu_lang.analysis.attacks.stage import Duel
from lu_lang.analysis.attacks.strike import Striker, reads
from lu_lang.analysis.attacks.unfollowed import before_the_attack
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.diagnostics import LuError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.model import aspects as a
from lu_lang.model import formulas as f
from lu_lang.model.aspects import Aspect, Thing, presence
from lu_lang.model.base import Declared
from lu_lang.model.figures import Boss, Hero, Monster
from lu_lang.model.footprints import Footprint, When, footprint_of, reading, together
from lu_lang.model.items import Weapon
from lu_lang.model.missions import Mission
from lu_lang.rules.card_effects import card_effects
from lu_lang.rules.gear import can_use

_CHANGEABLE = (
    Thing(Aspect.COUNTER),
    Thing(Aspect.TRACK),
    a.ANY_STATUS,
    a.HEALTH,
    a.POSITION,
    a.MEMORY,
)
"""What a fight can change, so that one attack doesn't speak for the next."""


class Arsenal:
    """Each weapon in each hero's hands, and each hero's own attack."""

    def __init__(self, book: Rulebook) -> None:
        self._pack = pack = book.pack
        self._striker = Striker(pack, book)
        named = self._striker.named_items
        unlike = {it.name if it.name in named else _likeness(it): it for it in pack.weapons}
        skilled = [hero for hero in pack.heroes if hero.effect or hero.has]
        self.attacks = [
            *(Duel(weapon) for weapon in unlike.values()),
            *(Duel(hero) for hero in pack.heroes if hero.attack),
            *(
                Duel(weapon, wielder=hero)
                for hero, weapon in product(skilled, unlike.values())
                if can_use(hero, weapon)
            ),
        ]
        self.hurters: dict[str, list[Declared]] = defaultdict(list)
        """For each monster, the weapons and heroes on which a "yes" has rested."""
        self._in_order = tuple(self.attacks)
        self._known: dict[tuple[object, ...], Duel | None] = {}
        around = (*unlike.values(), *pack.heroes, *pack.statuses, *pack.rules, *pack.traits)
        self._around = together(map(self._terms_of, around))

    def _terms_of(self, card: Declared) -> Footprint:
        effects = card_effects(self._pack, card)
        return reading(*(thing for effect in effects for thing in effect.footprint.reads))

    def may_hurt(self, monster: Monster, mission: Mission, turn: int, darkness: int) -> bool:
        """True wherever it can't be told."""
        by_others = together((self._around, footprint_of(mission.effect)))
        spoken_of = together((by_others, self._terms_of(monster)))
        is_named = isinstance(monster, Boss) or presence(monster) in by_others.reads
        stats = monster.health, monster.move, monster.range
        # Monsters and moments that no card can tell apart are tried once.
        key = (
            *(type(monster), monster.tags, monster.traits, monster.effect, monster.own_fields),
            id(mission),
            monster.name if is_named else "",
            stats if spoken_of.reads_any(a.HEALTH, Thing(Aspect.STAT)) else None,
            turn if spoken_of.reads_any(a.TURN) else None,
            darkness if spoken_of.reads_any(a.DARKNESS) else None,
        )
        if key not in self._known:
            self._known[key] = self._one_that_may_hurt(monster, mission, turn, darkness)
        if attack := self._known[key]:
            cards = attack.attack, attack.wielder
            self.hurters[monster.name] += (it for it in cards if isinstance(it, Declared))
        return attack is not None

    @cached_property
    def best_roll(self) -> tuple[Declared, int] | None:
        with suppress(TooManyOutcomes, LuError):
            rolls = [(it.attack, max(self._striker.damage(it))) for it in self._in_order]
            card, most = max(rolls, key=lambda roll: roll[1])
            assert isinstance(card, Declared)
            return card, most
        return None

    def _one_that_may_hurt(
        self, target: Monster, mission: Mission, turn: int, dark: int
    ) -> Duel | None:
        for at, attack in enumerate(self.attacks):
            duel = replace(attack, target=target, mission=mission, turn=turn, darkness=dark)
            if self._striker.stagings > limits.ATTACKS_IN_CHECK or self._hurts(duel):
                # It is the likeliest to hurt the next monster too.
                self.attacks.insert(0, self.attacks.pop(at))
                return attack
        return None

    def _hurts(self, duel: Duel) -> bool:
        striker = self._striker
        try:
            if max(striker.damage(duel)) > 0 or self._may_grow(duel):
                return True
            return any(max(striker.damage(other)) > 0 for other in self._elsewhere(duel))
        except (TooManyOutcomes, LuError):
            return True

    def _may_grow(self, duel: Duel) -> bool:
        """Whether a party could do better than the attack that is staged."""
        assert duel.target and isinstance(duel.attack, Weapon | Hero)
        for card in (duel.attack, duel.target):
            for effect in card_effects(self._pack, card):
                own = footprint_of(effect.phrase, card)
                if effect.when is When.ACTION and isinstance(card, Weapon) and own.writes:
                    return True
                writes = effect.footprint.writes
                decides = any(
                    write.thing == (a.RESISTANCE if card is duel.target else a.ROLL)
                    for write in writes
                )
                if decides and own.reads_any(*_CHANGEABLE):
                    return True
        staged = self._striker.glimpse(duel)
        parts = list(self._striker.parts_in(staged))
        skipped = before_the_attack(self._striker, duel, staged, parts)
        return any(it and it.name in skipped for it in (duel.attack, duel.wielder))

    def _elsewhere(self, duel: Duel) -> Iterator[Duel]:
        """In each of the other circumstances that the cards speak of."""
        assert duel.mission
        parts = list(self._striker.parts_in(self._striker.glimpse(duel)))
        sizes, last = duel.mission.party_size, duel.mission.stalemate_rounds
        of_rooms = {it.label for it in parts if isinstance(it, f.HasLabel) and _is_room(it.subject)}
        rooms = [frozenset(), *(frozenset([it]) for it in sorted(of_rooms)), frozenset(of_rooms)]
        parties = (sizes.low, sizes.high) if reads(parts, a.ANY_HERO) else (duel.heroes,)
        rounds = (1, 2, 3, last) if reads(parts, a.FIGHT) else (1,)
        for traits, heroes, round_ in dict.fromkeys(product(rooms, parties, rounds)):
            other = replace(duel, traits=traits, heroes=heroes, round=round_)
            if other != duel:
                yield other


def _likeness(it: Weapon) -> object:
    """Weapons that share it are tried once, unless a card names one of them."""
    return it.attack, it.deals, it.tags, it.effect, it.needs, it.only_for, it.own_fields


def _is_room(subject: f.Who) -> bool:
    return isinstance(subject, f.Pronoun) and subject.word == "room"
