"""How monsters, and figures that heroes summon, spend an activation."""

from collections.abc import Sequence
from typing import TypeVar

from lu_lang.engine.rules.abilities import IN_FIGHT, is_free, open_targets, use
from lu_lang.engine.rules.attacks import attack, ready_arm, reload
from lu_lang.engine.rules.movement import approach, move_to, speed_of
from lu_lang.engine.rules.standing import actions_of, cannot_attack, range_of, standing_on
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import Table

P = TypeVar("P", bound=Piece)


def act_by_rule(table: Table, figure: Figure) -> None:
    enemies = table.sides[1 - figure.side]
    taken = 0
    hunted: list[Figure] = []
    while enemies and not figure.down and taken < actions_of(table, figure):
        taken += 1
        if "hunt" in figure.profile.hooks:
            hunted = [it for it in hunted if not it.down] or _hunted(table, figure)
        else:
            hunted = []
        others = hunted or enemies
        if "cannot attack" in figure.profile.hooks:
            others = _allowed(table, figure, others) or _allowed(table, figure, enemies) or others
        prey = nearest(table, figure, others)
        gap = table.board.apart[figure.hex][prey.hex]
        arms = figure.profile.arms
        reach = (arms[0].reach or range_of(table, figure, arms[0].source)) if arms else 1
        if gap > reach and not figure.has_moved:
            figure.has_moved = True
            move_to(table, figure, approach(table, figure, prey, speed_of(table, figure), reach))
            taken -= 1
        elif IN_FIGHT in figure.profile.hooks and _use_ability(table, figure):
            continue
        elif not _strike(table, figure, prey) and not _reload(table, figure):
            return


def _allowed(table: Table, figure: Figure, enemies: list[Figure]) -> list[Figure]:
    arms = figure.profile.arms
    return [it for it in enemies if not all(cannot_attack(table, figure, arm, it) for arm in arms)]


def _hunted(table: Table, figure: Figure) -> list[Figure]:
    """The enemies that effects make it go for. The last effect that names any counts."""
    enemies = table.sides[1 - figure.side]
    for hook, context in reversed(standing_on(table, figure, "hunt", figure)):
        assert hook.targets
        named = hook.targets(context)
        if found := [enemy for enemy in enemies if enemy in named]:
            return found
    return []


def nearest(table: Table, figure: Figure, others: Sequence[P]) -> P:
    """Ties go to the lowest health, then to seat order. An item is where its holder is."""
    if len(others) == 1:
        return others[0]
    gaps, found = table.board.apart[figure.hex], others[0]
    best = found.holder or figure
    least = gaps[best.hex]
    for other in others[1:]:
        it = other.holder or figure
        gap = gaps[it.hex]
        if gap < least or (gap == least and (it.health, it.seat) < (best.health, best.seat)):
            found, best, least = other, it, gap
    return found


def _use_ability(table: Table, figure: Figure) -> bool:
    """Takes its free actions, and then its first other action. Gives whether there was one."""
    abilities = sorted(figure.profile.hooks[IN_FIGHT], key=lambda entry: not is_free(entry[1]))
    for piece, hook in abilities:
        targets = () if figure.down or piece.gone else open_targets(table, piece, hook)
        if not targets:
            continue
        picked = [target for target in targets if target]
        target = nearest(table, figure, picked) if picked else None
        context = EffectContext(table, piece, target, NO_EVENT)
        if hook.gamble and (picked or not hook.targets) and not hook.gamble(context):
            continue
        use(table, figure, piece, hook, target)
        if not is_free(hook):
            return True
    return False


def _strike(table: Table, figure: Figure, prey: Figure) -> bool:
    """Attacks its prey or, if that is forbidden or far off, the nearest enemy that it can."""
    gaps = table.board.apart[figure.hex]
    others = table.sides[1 - figure.side]
    while not figure.down:
        if not prey.down and (arm := ready_arm(table, figure, prey, gaps[prey.hex])):
            attack(table, figure, arm, prey)
            return True
        others = [other for other in others if other is not prey]
        hooks = figure.profile.hooks
        if not others or not ("cannot attack" in hooks or "hunt" in hooks):
            break
        prey = nearest(table, figure, others)
    return False


def _reload(table: Table, figure: Figure) -> bool:
    for arm in figure.profile.arms:
        if arm.source.wait:
            reload(table, figure, arm.source)
            return True
    return False
