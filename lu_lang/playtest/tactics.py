"""What a sensible player does in a fight, and which cards it uses between rooms."""

from functools import cache
from typing import NamedTuple

from lu_lang.engine.abilities import (
    BETWEEN_ROOMS,
    fight_abilities,
    is_free,
    open_targets,
    stop_abilities,
)
from lu_lang.engine.activations import FLEE, WAIT, can_flee, targets_of
from lu_lang.engine.decisions import Action
from lu_lang.engine.hooks import NO_EVENT, Hook, Scene
from lu_lang.engine.monsters import nearest
from lu_lang.engine.movement import approach, speed_of
from lu_lang.engine.pieces import Figure, Piece
from lu_lang.engine.profiles import Arm, Profile
from lu_lang.engine.standing import attack_event, full_health, range_of
from lu_lang.engine.table import Table
from lu_lang.playtest.appraisal import LASTING, Appraiser, blow_worth
from lu_lang.playtest.worth import Worth, only_heals

_THRIFT = 3.0
"""How much better than the next best thing a use must be, before the boss has come."""
_USES_FOR_THE_BOSS = 6
_HOPELESS_ROUNDS = 12
_IN_DANGER = 5
"""The health from which a hero is worth healing at any cost."""


_Use = tuple[Piece, Hook, float, float, bool, bool, bool]
"""With its ceiling and its cost, and whether it is free, heals, and is the hero's last copy."""


class _Repertoire(NamedTuple):
    arms: list[tuple[float, Arm]]
    """With their usual scores, strongest first."""
    uses: list[_Use]


class Tactician:
    def __init__(self, worth: Worth, appraiser: Appraiser) -> None:
        self._worth, self._appraiser = worth, appraiser
        self._heals = cache(only_heals)
        self.start()

    def start(self) -> None:
        self._repertoires: dict[Profile, _Repertoire] = {}

    def act(self, table: Table, hero: Figure) -> Action:
        if table.round > 2 and not table.boss and _is_hopeless(table) and can_flee(table):
            return FLEE
        arms, uses = self._repertoires.get(hero.profile) or self._learn(table, hero)
        speed = 0 if hero.has_moved else speed_of(table, hero)
        best, choice = self._best_blow(table, hero, arms, speed)
        for piece, hook, ceiling, cost, free, heals, is_last in uses:
            if table.boss:
                cost, ceiling = 0, ceiling * LASTING
            elif heals and min([ally.health for ally in table.sides[0]]) > _IN_DANGER:
                continue
            elif is_last and piece.uses == 1 and not heals:
                cost = 2 * _THRIFT
            if piece.gone or (not free and ceiling - cost <= best):
                continue
            for target in open_targets(table, piece, hook):
                worth = self._use_worth(table, piece, hook, target) - cost
                if free and worth > 0:
                    return Action("use", piece, target, hook.number)
                if worth > best:
                    best, choice = worth, Action("use", piece, target, hook.number)
        # A reload can be done after a walk, which may bring a better weapon into reach.
        closes = choice.verb == "reload" and any(not it.source.wait and n > best for n, it in arms)
        if speed and (best < 0.5 or closes):
            prey = nearest(table, hero, table.sides[1])
            waits = _lets_it_come(table, hero, prey)
            if not waits and approach(table, hero, prey, speed) != hero.hex:
                return Action("approach", None, prey)
        return choice

    def use_at_a_stop(self, table: Table, boss_is_near: bool) -> Action | None:
        weakest, wounds = None, 0
        for piece, hook in stop_abilities(table):
            if self._heals(hook):
                if weakest is None:
                    weakest = max(table.sides[0], key=lambda it: _wounds(table, it))
                    wounds = _wounds(table, weakest)
                # Healing keeps, so it waits until little of it would be lost.
                need = 0.4 if boss_is_near or weakest.health <= _IN_DANGER else 0.9
                if piece.uses and wounds < need * self._worth.healing(hook):
                    continue
            if piece.script.is_plain and not _is_first_of_its_kind(piece):
                continue
            targets = open_targets(table, piece, hook)
            worths = [self._use_worth(table, piece, hook, target) for target in targets]
            if worths and max(worths) > 0:
                target = targets[worths.index(max(worths))]
                return Action("use", piece, target, hook.number, BETWEEN_ROOMS)
        return None

    def _best_blow(
        self, table: Table, hero: Figure, arms: list[tuple[float, Arm]], speed: int
    ) -> tuple[float, Action]:
        best, choice = 0.0, WAIT
        for mean, arm in arms:
            if wait := arm.source.wait:
                if mean / (wait + 1) > best:
                    prey = nearest(table, hero, table.sides[1])
                    harm = self._appraiser.harm(table, prey, mean, attack_event(hero, arm))
                    if (worth := min(mean, harm) / (wait + 1)) > best:
                        best, choice = worth, Action("reload", arm.weapon)
                continue
            is_plain, victim = False, None
            for target in targets_of(table, hero, arm, speed):
                if target.profile.resistance_to(arm.packet):
                    worth = self._appraiser.harm(table, target, mean, attack_event(hero, arm))
                else:
                    worth, is_plain = blow_worth(target, mean), True
                if worth > best:
                    best, victim = worth, target
            if victim:
                choice = Action("attack", arm.source, victim)
            if is_plain:
                break  # No weaker arm can do much better.
        return best, choice

    def _use_worth(self, table: Table, piece: Piece, hook: Hook, target: Piece | None) -> float:
        scene, steps = Scene(table, piece, target, NO_EVENT), hook.phrase.steps
        if hook.targets and not hook.picks_target:
            return sum(
                [self._appraiser.steps(steps, scene.about(it)) for it in hook.targets(scene)]
            )
        return self._appraiser.steps(steps, scene)

    def _learn(self, table: Table, hero: Figure) -> _Repertoire:
        worth = self._worth
        arms = []
        for arm in hero.profile.arms:
            mean = worth.strength(arm.part)
            for _, hook in arm.modifiers:
                mean += worth.hook(hook)
            arms.append((max(mean, 0.5), arm))
        arms.sort(key=lambda entry: -entry[0])
        uses: list[_Use] = []
        if abilities := fight_abilities(table, hero):
            hooks = [hook for _, hook in abilities]
            stock = sum([it.uses or 0 for it, hook in abilities if not self._heals(hook)])
            for piece, hook in abilities:
                if not piece.script.is_plain or _is_first_of_its_kind(piece):
                    heals = self._heals(hook)
                    plenty = stock > _USES_FOR_THE_BOSS and not heals
                    cost = 0 if piece.uses is None else 0.5 if plenty else _THRIFT
                    is_last = hooks.count(hook) == 1
                    ceiling = worth.ceiling(hook)
                    uses.append((piece, hook, ceiling, cost, is_free(hook), heals, is_last))
        found = self._repertoires[hero.profile] = _Repertoire(arms, uses)
        return found


def party_fitness(table: Table) -> float:
    """The share of its health that the party has left."""
    heroes = [hero for hero in table.heroes if not hero.gone]
    return sum([it.health for it in heroes]) / sum([full_health(table, it) for it in heroes])


def _wounds(table: Table, hero: Figure) -> int:
    return full_health(table, hero) - hero.health


def _is_first_of_its_kind(item: Piece) -> bool:
    """Of a figure's identical consumables, only the first can be used."""
    for other in item.holder.items if item.holder else ():
        if other.script is item.script:
            return other is item
    return True


def _lets_it_come(table: Table, hero: Figure, prey: Figure) -> bool:
    """A monster that must cross the map to strike can be struck first, as it arrives."""
    if table.round > 1:
        return False
    speed, gap = speed_of(table, prey), table.board.apart[hero.hex][prey.hex]
    return speed > 1 and speed + range_of(table, prey, prey) < gap


def _is_hopeless(table: Table) -> bool:
    if table.round > _HOPELESS_ROUNDS:
        return True
    left = sum([figure.health for figure in table.sides[0]])
    return left < sum([it.health for it in table.sides[1]]) and party_fitness(table) < 0.25
