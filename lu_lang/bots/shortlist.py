"""The few options that are worth playing out, beside the one that a rule of thumb gives."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache

from lu_lang.bots.footwork import main_foe
from lu_lang.bots.worth import only_heals
from lu_lang.engine.rules.abilities import hook_of
from lu_lang.engine.rules.standing import full_health, range_of
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.hooks import Hook
from lu_lang.engine.state.pieces import MONSTERS, PARTY, Figure
from lu_lang.engine.state.table import Table
from lu_lang.model.aspects import Aspect
from lu_lang.model.footprints import footprint_of
from lu_lang.rules.bearing import FIGHTING

_MOST = 12
WAYS = ("exit", "again", "back")
_OVER_WITH_THE_FIGHT = FIGHTING | {Aspect.STATUS, Aspect.MONSTER, Aspect.LABEL, Aspect.MEMORY}


def rivals_of(table: Table, decision: Decision, usual: Action) -> list[Action]:
    """At most a dozen. Those that are much alike count as one."""
    options = decision.options
    if decision.kind == "act" and decision.figure:
        found = _in_a_fight(table, decision.figure, options, usual)
    elif decision.kind == "explore":
        found = _at_a_stop(options, usual)
    elif decision.kind == "place":
        # It hardly matters who carries a bomb or a potion.
        found = [] if decision.card and decision.card.uses else _places(options)
    elif decision.kind in ("gear", "reroll"):
        found = []
    else:
        found = list(options)
    found = [it for it in found if it != usual]
    # A long list is sampled evenly, so that its end has a chance too.
    return found[:: 1 + (len(found) - 1) // _MOST] if found else []


def outlasts_a_fight(decision: Decision, action: Action) -> bool:
    """Whether it changes something whose worth shows only later in the game."""
    if action.verb == "use":
        return not _changed_by(hook_of(action)) <= _OVER_WITH_THE_FIGHT
    return not _aspects(decision.phrase) <= _OVER_WITH_THE_FIGHT


@lru_cache(maxsize=1024)
def _changed_by(hook: Hook) -> frozenset[Aspect]:
    return _aspects(hook.phrase)


def _aspects(phrase: object) -> frozenset[Aspect]:
    return frozenset(it.thing.aspect for it in footprint_of(phrase).writes)


def _in_a_fight(
    table: Table, hero: Figure, options: Sequence[Action], usual: Action
) -> list[Action]:
    foes, foe = table.sides[MONSTERS], main_foe(table, hero)
    targets = (foe, usual.target, min(foes, key=lambda it: it.health))
    weakest = min(table.sides[PARTY], key=lambda it: it.health / full_health(table, it))
    attacks = [it for it in options if it.verb == "attack" and it.target in targets]
    uses = [it for it in options if it.verb == "use" and not _is_needless(table, it)]
    # Of a card's targets, one on each side is tried: the likeliest.
    uses.sort(key=lambda it: it.target not in (foe, weakest))
    reloads = [it for it in options if it.verb == "reload"]
    return [
        *_one_of_each(uses, lambda it: (_kind(it), it.target in foes, it.target is hero)),
        *_moves(table, hero, foe, [it for it in options if it.verb == "move"]),
        *_one_of_each(attacks, lambda it: (_kind(it), it.target)),
        *reloads[: not attacks],
        *(it for it in options if it.verb == "flee"),
    ]


def _moves(table: Table, hero: Figure, foe: Figure, moves: list[Action]) -> list[Action]:
    """Next to the monster, as far from it as can be, and as far as each weapon reaches."""
    if not moves:
        return []
    gaps = table.board.apart[foe.hex]
    wanted = {1, table.board.width, *(range_of(table, hero, it.source) for it in hero.profile.arms)}
    found = (
        min(moves, key=lambda it: (gaps[it.number] > gap, abs(gaps[it.number] - gap)))
        for gap in sorted(wanted)
    )
    return list(dict.fromkeys(found))


def _is_needless(table: Table, use: Action) -> bool:
    target = use.target
    if not isinstance(target, Figure) or not only_heals(hook_of(use)):
        return False
    return 2 * target.health > full_health(table, target)


def _at_a_stop(options: Sequence[Action], usual: Action) -> list[Action]:
    if usual.verb == "rearrange" or (usual.verb == "use" and _is_routine(usual)):
        return []
    uses = [it for it in options if it.verb == "use" and not _is_routine(it)]
    return [*(it for it in options if it.verb in WAYS), *_one_of_each(uses, _kind)]


def _is_routine(use: Action) -> bool:
    """Healing and scouting, which a rule of thumb gets right."""
    hook = hook_of(use)
    return only_heals(hook) or Aspect.FORESIGHT in _changed_by(hook)


def _places(options: Sequence[Action]) -> list[Action]:
    """One for each hero. An item that can be worn or attached does nothing in a pack."""
    working = [it for it in options if it.verb != "give"] or options
    return _one_of_each(working, lambda it: it.target and it.target.holder)


def _kind(action: Action) -> Hashable:
    assert action.card
    return action.card.script, action.number, tuple(it.script for it in action.card.parts)


def _one_of_each(actions: Iterable[Action], key: Callable[[Action], Hashable]) -> list[Action]:
    firsts: dict[Hashable, Action] = {}
    for action in actions:
        firsts.setdefault(key(action), action)
    return list(firsts.values())
