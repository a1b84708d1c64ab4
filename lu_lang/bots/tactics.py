"""What a sensible player does in a fight, and which cards it uses between rooms."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter, itemgetter

from lu_lang import limits
from lu_lang.bots.appraisal import LASTING, Appraiser, blow_worth
from lu_lang.bots.footwork import Footwork, advance
from lu_lang.bots.worth import Worth, only_heals
from lu_lang.engine.rules.abilities import (
    BETWEEN_ROOMS,
    IN_FIGHT,
    fight_abilities,
    hook_of,
    is_free,
    open_targets,
    stop_abilities,
    without_copies,
)
from lu_lang.engine.rules.activations import FLEE, WAIT, can_flee, targets_of
from lu_lang.engine.rules.monsters import nearest
from lu_lang.engine.rules.standing import full_health, has_hands_for, range_of
from lu_lang.engine.state.actions import Action, action_of
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.hooks import Hook
from lu_lang.engine.state.pieces import MONSTERS, PARTY, Figure, Piece
from lu_lang.engine.state.profiles import Arm, Profile
from lu_lang.engine.state.table import Table
from lu_lang.model import formulas as f

_DYING = 2
"""The health from which any blow is likely to fell a monster."""
_ANYWHERE = limits.NUMBER
_THRIFT = 3.0
"""How much better than the next best thing a use must be, before the boss has come."""
_USES_FOR_THE_BOSS = 6
_HOPELESS_ROUNDS = 12
_IN_DANGER = 5
"""The health from which a hero is worth healing at any cost."""
_health: Callable[[Figure], int] = attrgetter("health")
_mean = itemgetter(0)


_Use = tuple[Piece, Hook, float, float, bool, bool, bool]
"""With its ceiling and its cost, and whether it is free, heals, and is the hero's last copy."""


Arms = list[tuple[float, Arm]]
"""With their usual scores, strongest first."""
_Repertoire = tuple[Arms, list[_Use]]


class Tactician:
    def __init__(self, worth: Worth, appraiser: Appraiser) -> None:
        self._worth, self._appraiser = worth, appraiser
        self._footwork = Footwork(worth)
        self._heals = cache(only_heals)
        self._nature = cache(lambda hook: (worth.ceiling(hook), is_free(hook), only_heals(hook)))
        self.start()

    def start(self) -> None:
        self._repertoires: dict[Profile, _Repertoire] = {}
        self._shared: Sequence[tuple[Piece, Hook]] = ()
        """The actions of rooms, quests and rules, which come and go with no change of profile."""
        self._rankings: dict[Figure, tuple[list[Arm], Arms]] = {}

    def act(self, table: Table, hero: Figure) -> Action:
        if table.round > 2 and not table.boss and _is_hopeless(table) and can_flee(table):
            return FLEE
        if (shared := table.hooks(IN_FIGHT)) != self._shared:
            self._repertoires, self._shared = {}, shared
        arms, uses = self._repertoires.get(hero.profile) or self._learn(table, hero)
        best, choice = self._best_blow(table, hero, arms)
        for piece, hook, ceiling, cost, free, heals, is_last in uses:
            if table.boss:
                cost, ceiling = 0, ceiling * LASTING
            elif is_last and piece.uses == 1 and not heals:
                cost = 2 * _THRIFT
            if (not free and ceiling - cost <= best) or piece.gone:
                continue
            if heals and not table.boss and not _anyone_in_danger(table):
                continue
            for target in open_targets(table, piece, hook):
                if (best or piece.uses) and self.is_wasted(table, target, piece, choice, best):
                    continue
                worth = self._use_worth(table, piece, hook, target) - cost
                if free and worth > 0:
                    return Action("use", piece, target, hook.number)
                if worth > best:
                    best, choice = worth, Action("use", piece, target, hook.number)
        return (
            choice if hero.has_moved else self.move_first(table, hero, arms, choice, best) or choice
        )

    def move_first(
        self, table: Table, hero: Figure, arms: Arms, choice: Action, worth: float
    ) -> Action | None:
        """An activation ends with its last action, so a move must come before it."""
        verb, card, target = choice.verb, choice.card, choice.target
        if arms and is_too_far(arms, choice, worth):
            step = self._footwork.before_acting(table, hero, hero, _ANYWHERE) if card else None
            return step or advance(table, hero)
        goal, reach = target.holder if target else None, _ANYWHERE
        if verb == "attack":
            assert card and goal
            grip = (card.host or card) if card.script.kind == "weapon" else None
            if grip and grip not in hero.in_hand and not has_hands_for(table, hero, grip):
                return None  # Changing weapons takes the place of a move.
            if worth > goal.health + 1 and not table.boss and len(table.sides[MONSTERS]) == 1:
                return None
            reach = range_of(table, hero, card)
        elif goal and goal is not hero:
            reach = _reach_of(hook_of(choice)) or table.board.apart[hero.hex][goal.hex]
        return self._footwork.before_acting(table, hero, goal or hero, reach)

    def is_wasted(
        self, table: Table, target: Piece | None, card: Piece, blow: Action, worth: float
    ) -> bool:
        """Whether a card would be spent on a monster that is dying, or that a blow would fell."""
        if not isinstance(target, Figure) or target.side == PARTY:
            return False
        if card.uses and target is table.boss:
            return False  # There is nothing to keep it for.
        is_felled = blow.verb == "attack" and blow.target is target and worth > target.health + 1
        return is_felled or target.health <= _DYING

    def use_at_a_stop(self, table: Table, boss_is_near: bool) -> Action | None:
        weakest, wounds = None, 0
        for piece, hook in without_copies(stop_abilities(table)):
            if self._heals(hook):
                if weakest is None:
                    weakest, wounds = _most_wounded(table)
                # Healing keeps, so it waits until little of it would be lost.
                need = 0.4 if boss_is_near or weakest.health <= _IN_DANGER else 0.9
                if piece.uses and wounds < need * self._worth.healing(hook):
                    continue
            best, choice = 0.0, None
            for target in open_targets(table, piece, hook):
                if (worth := self._use_worth(table, piece, hook, target)) > best:
                    best, choice = worth, Action("use", piece, target, hook.number, BETWEEN_ROOMS)
            if choice:
                return choice
        return None

    def _best_blow(self, table: Table, hero: Figure, arms: Arms) -> tuple[float, Action]:
        best, choice = 0.0, WAIT
        for mean, arm in arms:
            if wait := arm.source.wait:
                if mean / (wait + 1) > best:
                    prey = nearest(table, hero, table.sides[1])
                    harm = self._appraiser.blow(table, hero, arm, prey, mean)
                    if (worth := min(mean, harm) / (wait + 1)) > best:
                        best, choice = worth, Action("reload", arm.weapon)
                continue
            is_plain, victim = False, None
            for target in targets_of(table, hero, arm, not hero.has_moved):
                if target.profile.resistances[arm.packet].hooks:
                    worth = self._appraiser.blow(table, hero, arm, target, mean)
                else:
                    worth, is_plain = blow_worth(target, mean), True
                if worth > best:
                    best, victim = worth, target
            if victim:
                choice = action_of(("attack", arm.source, victim, 0, ""))
            if is_plain:
                break  # No weaker arm can do much better.
        return best, choice

    def _use_worth(self, table: Table, piece: Piece, hook: Hook, target: Piece | None) -> float:
        context, steps = EffectContext(table, piece, target, NO_EVENT), hook.phrase.steps
        if hook.picks_target or not hook.targets:
            return self._appraiser.steps(steps, context)
        worth = 0.0
        for it in hook.targets(context):
            worth += self._appraiser.steps(steps, context.about(it))
        return worth

    def _learn(self, table: Table, hero: Figure) -> _Repertoire:
        arms, ranking = hero.profile.arms, self._rankings.get(hero)
        if ranking is None or ranking[0] is not arms:
            ranking = self._rankings[hero] = arms, self._ranked(arms)
        found = self._repertoires[hero.profile] = ranking[1], self._uses(table, hero)
        return found

    def _ranked(self, arms: list[Arm]) -> Arms:
        ranked = []
        for arm in arms:
            mean = self._worth.strength(arm.part)
            for _, hook in arm.modifiers:
                mean += self._worth.hook(hook)
            ranked.append((mean if mean > 0.5 else 0.5, arm))
        ranked.sort(key=_mean, reverse=True)
        return ranked

    def _uses(self, table: Table, hero: Figure) -> list[_Use]:
        abilities = fight_abilities(table, hero)
        hooks, stock = [], 0
        for piece, hook in abilities:
            hooks.append(hook)
            if piece.uses and not self._heals(hook):
                stock += piece.uses
        uses: list[_Use] = []
        for piece, hook in without_copies(abilities):
            ceiling, free, heals = self._nature(hook)
            plenty = stock > _USES_FOR_THE_BOSS and not heals
            cost = 0 if piece.uses is None else 0.5 if plenty else _THRIFT
            uses.append((piece, hook, ceiling, cost, free, heals, hooks.count(hook) == 1))
        return uses


def party_fitness(table: Table) -> float:
    """The share of its health that the party has left."""
    left = full = 0
    for hero in table.heroes:
        if not hero.gone:
            left += hero.health
            full += full_health(table, hero)
    return left / full


def _most_wounded(table: Table) -> tuple[Figure, int]:
    allies = table.sides[0]
    wounds = [full_health(table, ally) - ally.health for ally in allies]
    most = max(wounds)
    return allies[wounds.index(most)], most


def _anyone_in_danger(table: Table) -> bool:
    return min(map(_health, table.sides[0])) <= _IN_DANGER


def is_too_far(arms: Arms, choice: Action, worth: float) -> bool:
    """A reload can be done after a walk, which may bring a better weapon into reach."""
    if worth < 0.5 or choice.verb != "reload":
        return worth < 0.5
    return any(not arm.source.wait and mean > worth for mean, arm in arms)


def _reach_of(hook: Hook) -> int | None:
    """Where it is a plain number."""
    group = hook.phrase.target
    if isinstance(group, f.Group) and (near := group.near) and near.centre is None:
        return near.hexes.value if isinstance(near.hexes, f.Number) else None
    return None


def _is_hopeless(table: Table) -> bool:
    if table.round > _HOPELESS_ROUNDS:
        return True
    left = sum(map(_health, table.sides[0]))
    return left < sum(map(_health, table.sides[1])) and party_fitness(table) < 0.25
