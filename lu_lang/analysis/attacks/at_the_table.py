"""The odds of an attack that a player could make now, in a game under way."""

from fractions import Fraction
from typing import NamedTuple

from lu_lang.analysis.attacks.stage import Staged
from lu_lang.analysis.attacks.strike import Striker
from lu_lang.analysis.dice.weights import Chances, TooManyOutcomes, chances_of, mean_of
from lu_lang.engine.rules.activations import walk_up
from lu_lang.engine.scenarios.staging import FixedChoices
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.pieces import Figure
from lu_lang.engine.state.table import GameOver, Table
from lu_lang.engine.state.watcher import Watcher


class AttackOdds(NamedTuple):
    damage: Chances
    mean: Fraction
    hurts: Fraction
    lethal: Fraction
    """The chance that the damage is at least the target's health."""


class _Waylaid(Exception):
    """The walk set off something that stopped the attack."""


def attack_odds(
    striker: Striker, table: Table, attacker: Figure, action: Action
) -> AttackOdds | None:
    """Where the attack offers a choice, the first is taken. None if it can't be worked out."""
    source, target = action.card, action.target
    assert source and isinstance(target, Figure)

    def stage(chance: Chance, watcher: Watcher) -> Staged:
        twin = Table.blank()
        twins = twin.copy_from(table)
        twin.chance, twin.player = chance, FixedChoices()
        twin.watch(watcher)
        arm = walk_up(twin, twins[attacker], twins[source], twins[target])
        if arm is None:
            raise _Waylaid
        return Staged(twin, twins[attacker], arm, twins[target])

    try:
        damage = chances_of(striker.damage_after(stage))
    except (TooManyOutcomes, GameOver, _Waylaid):
        return None

    def at_least(amount: int) -> Fraction:
        return sum((chance for dealt, chance in damage.items() if dealt >= amount), Fraction(0))

    return AttackOdds(damage, mean_of(damage), at_least(1), at_least(target.health))
