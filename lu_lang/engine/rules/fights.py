"""A fight, from the monsters' arrival to its end."""

from collections.abc import Iterable
from itertools import product
from typing import cast

from lu_lang import limits
from lu_lang.engine.rules.activations import activate
from lu_lang.engine.rules.attacks import attack, ready_arm
from lu_lang.engine.rules.flow import end_game
from lu_lang.engine.rules.gear import hand_over
from lu_lang.engine.rules.health import banish, heal
from lu_lang.engine.rules.monsters import nearest
from lu_lang.engine.rules.presence import (
    appear,
    line_up,
    lose_gear,
    place_figure,
    remove_figure,
    stand_up,
)
from lu_lang.engine.rules.standing import full_health, rules, standing_on
from lu_lang.engine.rules.statuses import run_out
from lu_lang.engine.rules.triggers import moment
from lu_lang.engine.state.decisions import Prompt
from lu_lang.engine.state.pieces import MONSTERS, PARTY, Figure
from lu_lang.engine.state.table import Table, TriggerLoop
from lu_lang.model.figures import Monster
from lu_lang.model.values import DeckCard


def bring_on(
    table: Table, card: Monster, from_deck: bool = False, places: Iterable[int] | None = None
) -> None:
    """A monster appears, or a trap springs."""
    figure = place_figure(table, table.book.script(card), MONSTERS, places)
    if figure:
        figure.from_deck = from_deck
        arrive(table, figure)
    elif from_deck:
        table.decks["encounter"].discards.append(cast(DeckCard, card))


def arrive(table: Table, figure: Figure) -> None:
    if appear(table, figure) and figure.script.is_trap:
        for victim in list(table.sides[1 - figure.side]):
            if (victim.is_hero or figure.side == PARTY) and not victim.down and not figure.down:
                _free_attack(table, figure, victim)
        if not figure.gone:
            remove_figure(table, figure)


def _free_attack(table: Table, figure: Figure, target: Figure) -> None:
    if arm := ready_arm(table, figure, target, 0):
        attack(table, figure, arm, target)


def fight_any(table: Table) -> None:
    """Fights the monsters that are on the map, until they are gone or the party flees."""
    if not table.sides[MONSTERS]:
        return
    had_fled, table.fleeing = table.fleeing, False
    start_fight(table)
    if table.settle_fight:
        table.settle_fight(table)
    _fight_on(table, had_fled)


def call_off(table: Table) -> None:
    """The monsters leave, unless the boss is among them."""
    if not table.boss:
        for monster in list(table.sides[MONSTERS]):
            banish(table, monster)


def _fight_on(table: Table, had_fled: bool) -> None:
    if table.fleeing:
        flee(table)
    elif table.sides[MONSTERS]:
        start_round(table)
        table.then(take_activations)
        table.then(_close_round, had_fled)
    else:
        end_fight(table, "won")
        table.fleeing = had_fled


def _close_round(table: Table, had_fled: bool) -> None:
    if not table.fleeing:
        end_round(table)
    _fight_on(table, had_fled)


def start_fight(table: Table) -> None:
    table.round = 1
    table.clock["fight"] += 1
    table.watcher.fight_started(table.sides[MONSTERS])
    moment(table, "before a fight starts")
    moment(table, "after a fight starts")


def start_round(table: Table) -> None:
    table.clock["round"] += 1
    table.watcher.round_started(table.round)
    moment(table, "before a round starts")
    moment(table, "after a round starts")


_PARTS_OF_A_ROUND = tuple(product((-1, 0, 1), (PARTY, MONSTERS)))
"""Those who act first, the rest, and those who act last, each with the party ahead."""


def take_activations(
    table: Table, part: int = 0, due: tuple[Figure, ...] = (), done: tuple[Figure, ...] = ()
) -> Prompt | None:
    """Each part of the round goes to those who stand when it begins, and who haven't had one."""
    while not (table.extra_activations and _goes_on(table)):
        if due:
            if table.fleeing or not table.sides[MONSTERS]:
                return None
            figure, due = due[0], due[1:]
            # Only a hero's activation can wait for the players.
            if not figure.down and (prompt := activate(table, figure)):
                table.then(take_activations, part, due, done)
                return prompt
        elif table.book.changes_order and part < len(_PARTS_OF_A_ROUND):
            due = _due_in(table, *_PARTS_OF_A_ROUND[part], done)
            part, done = part + 1, done + due
        elif part < 4:
            # No card moves anyone, so all are in the middle two parts.
            due = tuple(table.sides[part == 3])
            part, done = 4 if part == 3 else 3, done + due
        else:
            return None
    table.then(take_extra_activations)
    table.then(take_activations, part, due, done)
    return None


def _goes_on(table: Table) -> bool:
    return bool(table.sides[MONSTERS]) and not table.fleeing


def _due_in(table: Table, place: int, side: int, done: tuple[Figure, ...]) -> tuple[Figure, ...]:
    waiting = [it for it in table.sides[side] if it not in done]
    return tuple([it for it in waiting if _place_in_round(table, it) == place])


def _place_in_round(table: Table, figure: Figure) -> int:
    first, last = (standing_on(table, figure, key, figure) for key in ("act first", "act last"))
    return bool(last) - bool(first)


def take_extra_activations(table: Table, givers: tuple[str, ...] = ()) -> Prompt | None:
    if not table.extra_activations or not _goes_on(table):
        return None
    figure, card = table.extra_activations.pop(0)
    givers += (card.card.name,)
    if len(givers) > limits.ACTIONS:
        raise TriggerLoop(givers)
    table.then(take_extra_activations, givers)
    return None if figure.down else activate(table, figure)


def end_round(table: Table) -> None:
    moment(table, "before a round ends")
    run_out(table, "round")
    moment(table, "after a round ends")
    if table.sides[MONSTERS] and table.round >= rules(table).stalemate_rounds:
        end_game(table, "stalemate", "fight too long")
    table.round += 1


def flee(table: Table) -> None:
    table.fleeing = True
    moment(table, "before the party flees")
    for monster in list(table.sides[MONSTERS]):
        heroes = [figure for figure in table.sides[PARTY] if figure.is_hero]
        if heroes and not monster.down:
            _free_attack(table, monster, nearest(table, monster, heroes))
    end_fight(table, "fled")
    moment(table, "after the party flees")


def end_fight(table: Table, result: str) -> None:
    moment(table, "before a fight ends")
    if result == "won" and table.has_forfeited:
        result = "forfeited"
    table.watcher.fight_ended(result)
    dismiss_all_but_heroes(table)
    table.round = 0
    table.extra_activations.clear()
    table.clock["round"] += 1
    run_out(table, "fight")
    settings = rules(table)
    for hero in list(table.figures):
        hero.in_hand = []
        hero.boosts.clear()
        for item in hero.items:
            item.wait = 0
        if hero.down and not hero.gone:
            hero.health = min(settings.rising_health, full_health(table, hero))
            stand_up(table, hero)
        elif result == "won":
            heal(table, hero, settings.healing_after_win)
    line_up(table)
    moment(table, "after a fight ends")
    table.clock["fight"] += 1
    table.caches.fight_ended()


def dismiss_all_but_heroes(table: Table) -> None:
    for figure in list(table.figures):
        if not figure.is_hero and not (figure.stays and figure.side == PARTY):
            remove_figure(table, figure)
            if figure is table.boss:
                table.boss = None
    for borrower in reversed(table.borrowers):
        lender = borrower.lender
        while lender and lender.lender:
            lender = lender.lender
        assert lender
        if lender.gone:
            lose_gear(table, borrower)
            continue
        for item in [item for item in borrower.items if item.host is None]:
            hand_over(table, item, lender)
    table.borrowers.clear()
