"""One figure's part of a round: it may move once, and it ends with its last action."""

from lu_lang.engine.rules.abilities import fight_abilities, hook_of, is_free, use, uses_of
from lu_lang.engine.rules.attacks import attack, reload
from lu_lang.engine.rules.doors import can_go_back
from lu_lang.engine.rules.monsters import act_by_rule
from lu_lang.engine.rules.movement import approach, move_to, speed_of
from lu_lang.engine.rules.standing import (
    actions_of,
    cannot,
    cannot_attack,
    hands_of,
    has_hands_for,
    range_of,
    rules,
    trim_health,
)
from lu_lang.engine.rules.triggers import begin, finish
from lu_lang.engine.state.actions import Action, action_of
from lu_lang.engine.state.decisions import Prompt
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.profiles import Arm
from lu_lang.engine.state.table import Table

WAIT, FLEE = Action("wait"), Action("flee")


def activate(table: Table, figure: Figure) -> Prompt | None:
    start_activation(table, figure)
    if table.is_watched:
        table.watcher.activated(figure)
    hooks = figure.profile.hooks
    is_heeded = "before activate" in hooks or "instead of activate" in hooks
    if (is_heeded and not begin(figure, "activate", figure, table)) or figure.down:
        figure.boosts.clear()
    elif figure.is_hero:
        return _offer_actions(table, figure)
    else:
        act_by_rule(table, figure)
        _end_activation(table, figure)
    return None


def _end_activation(table: Table, figure: Figure) -> None:
    if not figure.down and "after activate" in figure.profile.hooks:
        finish(figure, "activate", figure, table)
    if figure.boosts:
        figure.boosts.clear()


def start_activation(table: Table, figure: Figure) -> None:
    table.clock["activation"] += 1
    figure.activations += 1
    figure.has_moved, figure.actions_taken = False, 0
    if table.health_may_change:
        trim_health(table)


def _offer_actions(table: Table, hero: Figure) -> Prompt | None:
    if table.sides[1] and not hero.down and hero.actions_taken < actions_of(table, hero):
        return Prompt("act", table, legal_actions, _act, hero, hero)
    _end_activation(table, hero)
    return None


def _act(table: Table, hero: Figure, action: Action) -> Prompt | None:
    if action.verb in ("wait", "flee"):
        table.fleeing = action.verb == "flee"
        _end_activation(table, hero)
        return None
    hero.actions_taken += perform(table, hero, action)
    return _offer_actions(table, hero)


def legal_actions(table: Table, hero: Figure) -> list[Action]:
    speed = 0 if hero.has_moved else speed_of(table, hero)
    actions = legal_attacks(table, hero, speed > 0)
    if abilities := fight_abilities(table, hero):
        actions += uses_of(table, abilities)
    for arm in hero.profile.arms:
        if arm.source.wait:
            actions.append(Action("reload", arm.weapon))
    if speed:
        gaps = table.board.apart[hero.hex]
        for enemy in table.sides[1 - hero.side]:
            if gaps[enemy.hex] > 1 and approach(table, hero, enemy, speed) != hero.hex:
                actions.append(action_of(("approach", None, enemy, 0, "")))
        moves = table.board.walks(hero.hex, speed).copy()
        for figure in table.figures:
            moves.pop(figure.hex, None)
        actions += moves.values()
    if can_flee(table):
        actions.append(FLEE)
    actions.append(WAIT)
    return actions


def legal_attacks(table: Table, figure: Figure, may_walk: bool) -> list[Action]:
    attacks = []
    for arm in figure.profile.arms:
        for enemy in targets_of(table, figure, arm, may_walk):
            attacks.append(action_of(("attack", arm.source, enemy, 0, "")))
    return attacks


def targets_of(table: Table, figure: Figure, arm: Arm, may_walk: bool) -> list[Figure]:
    """The enemies that it can attack, after a walk if it must and may."""
    if arm.source.wait:
        return []
    grip, speed = arm.grip, None if may_walk else 0
    if grip and grip not in figure.in_hand and not has_hands_for(table, figure, grip):
        if figure.has_moved or hands_of(table, figure, grip) > hands_of(table, figure, figure):
            return []
        speed = 0
    reach = arm.reach or range_of(table, figure, arm.source)
    gaps, found = table.board.apart[figure.hex], []
    for enemy in table.sides[1 - figure.side]:
        if gaps[enemy.hex] > reach:
            if speed is None:
                speed = speed_of(table, figure)
            if gaps[enemy.hex] > reach + speed:
                continue
            if table.board.apart[enemy.hex][approach(table, figure, enemy, speed, reach)] > reach:
                continue
        found.append(enemy)
    if "cannot attack" in figure.profile.hooks:
        return _allowed(table, figure, arm, found)
    return found


def _allowed(table: Table, figure: Figure, arm: Arm, enemies: list[Figure]) -> list[Figure]:
    return [enemy for enemy in enemies if not cannot_attack(table, figure, arm, enemy)]


def can_flee(table: Table) -> bool:
    settings = table.caches.rules or rules(table)
    if table.boss or not settings.fleeing or not can_go_back(table, table.room) or table.passage:
        return False
    for hero in table.sides[0]:
        if "cannot flee" in hero.profile.hooks and hero.is_hero and cannot(table, hero, "flee"):
            return False
    return True


def perform(table: Table, figure: Figure, action: Action) -> bool:
    """Gives whether it took one of the figure's actions."""
    verb, card, target = action.verb, action.card, action.target
    if verb == "attack":
        assert card and isinstance(target, Figure)
        if arm := walk_up(table, figure, card, target):
            attack(table, figure, arm, target)
        return arm is not None
    if verb == "use":
        assert card
        hook = hook_of(action)
        use(table, figure, card, hook, target)
        return not is_free(hook)
    if verb == "reload":
        assert card
        reload(table, figure, card)
        return True
    figure.has_moved = True
    if isinstance(target, Figure):
        move_to(table, figure, approach(table, figure, target, speed_of(table, figure)))
    else:
        move_to(table, figure, action.number)
    return False


def walk_up(table: Table, figure: Figure, source: Piece, target: Figure) -> Arm | None:
    """Takes the weapon in hand and walks into range. None if the attack is no longer on."""
    arm = _arm_of(figure, source)
    assert arm
    if arm.grip and arm.grip not in figure.in_hand:
        while figure.in_hand and not has_hands_for(table, figure, arm.grip):
            figure.in_hand.pop(0)
            figure.has_moved = True
        figure.in_hand.append(arm.grip)
    reach = arm.reach or range_of(table, figure, source)
    if table.board.apart[target.hex][figure.hex] > reach:
        figure.has_moved = True
        move_to(table, figure, approach(table, figure, target, speed_of(table, figure), reach))
        # The walk may have set something off.
        arm = _arm_of(figure, source)
        if arm is None or figure.down or target not in targets_of(table, figure, arm, False):
            return None
    return arm


def _arm_of(figure: Figure, source: Piece) -> Arm | None:
    for arm in figure.profile.arms:
        if arm.source is source:
            return arm
    return None
