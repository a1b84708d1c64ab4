"""What an attack would roll, for the player who is choosing one."""

from typing import NamedTuple

from lu_lang.engine.rules.attacks import parts_of
from lu_lang.engine.rules.movement import approach, speed_of
from lu_lang.engine.rules.standing import applies, attack_event, range_of
from lu_lang.engine.rules.triggers import is_spent
from lu_lang.engine.state.chance import NeedsChance, NoChance
from lu_lang.engine.state.context import EffectContext, Event
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.profiles import Arm
from lu_lang.engine.state.table import Table
from lu_lang.model import steps as s
from lu_lang.model.aspects import ROLL
from lu_lang.model.footprints import footprint_of
from lu_lang.model.sorts import rolls_dice
from lu_lang.rules.attack import Roll
from lu_lang.rules.past_limits import PastLimit


class Preview(NamedTuple):
    roll: Roll
    damage_type: str | None
    may_change: list[Piece]
    """Cards whose part in the roll can't be told beforehand."""


def preview(table: Table, figure: Figure, source: Piece, target: Figure) -> Preview | None:
    """From where it would walk to. None if other dice decide which are rolled."""
    twin = Table.blank()
    twins = twin.copy_from(table)
    twin.chance = NoChance()
    figure, source, target = twins[figure], twins[source], twins[target]
    arm = next(arm for arm in figure.profile.arms if arm.source is source)
    try:
        reach = range_of(twin, figure, source)
        if twin.board.apart[figure.hex][target.hex] > reach:
            figure.hex = approach(twin, figure, target, speed_of(twin, figure), reach)
            figure.moved_in = twin.clock["round"]
        return _preview(twin, figure, arm, target)
    except (NeedsChance, PastLimit):
        return None


def _preview(table: Table, figure: Figure, arm: Arm, target: Figure) -> Preview:
    event = attack_event(table, figure, arm, target)
    unsure = _take_sure_changes(table, figure, target, event)
    pool = table.book.pools[tuple(part for part, _ in parts_of(table, arm, target, event))]
    return Preview(pool.roll, event.packet and event.packet.damage_type, unsure)


def _take_sure_changes(table: Table, figure: Figure, target: Figure, event: Event) -> list[Piece]:
    """Runs the triggers before the attack that only change its dice. Gives the others' cards."""
    unsure = []
    for key in ("before attack", "after roll"):
        for piece, hook in (
            *figure.profile.hooks.get(key, ()),
            *target.profile.guards.get(key, ()),
        ):
            trigger, context = hook.phrase, EffectContext(table, piece, target, event)
            if is_spent(table, piece, hook) or not footprint_of(trigger.steps).writes_to(ROLL):
                continue
            is_plain = all(isinstance(step, s.RollModifier | s.Retype) for step in trigger.steps)
            if key == "after roll" or rolls_dice(trigger.condition):
                unsure += [piece] * (not hook.matches or hook.matches(context, figure))
            elif applies(hook, context, figure):
                if is_plain and hook.run and not piece.uses:
                    hook.run(context)
                else:
                    unsure.append(piece)
    return [*dict.fromkeys(unsure)]
