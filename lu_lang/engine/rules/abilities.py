"""The actions that cards offer."""

from collections.abc import Sequence

from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.gear import discard_item
from lu_lang.engine.rules.standing import cannot
from lu_lang.engine.rules.triggers import follow, handled, is_spent, run_hook
from lu_lang.engine.state.actions import Action, action_of
from lu_lang.engine.state.context import NO_EVENT, EffectContext, Value
from lu_lang.engine.state.hooks import Hook
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import Table
from lu_lang.model.aspects import ITEM_KINDS

IN_FIGHT, BETWEEN_ROOMS = "action", "between rooms"


def fight_abilities(table: Table, figure: Figure) -> Sequence[tuple[Piece, Hook]]:
    own = figure.profile.hooks.get(IN_FIGHT, ())
    shared = table.hooks(IN_FIGHT) if figure.is_hero else ()
    return [*own, *shared] if shared else own


def stop_abilities(table: Table) -> Sequence[tuple[Piece, Hook]]:
    """What the party can do between rooms."""
    return table.hooks(BETWEEN_ROOMS)


def uses_of(table: Table, abilities: Sequence[tuple[Piece, Hook]]) -> list[Action]:
    uses = []
    for piece, hook in without_copies(abilities):
        text = "" if hook.key == IN_FIGHT else BETWEEN_ROOMS
        for target in open_targets(table, piece, hook):
            uses.append(action_of(("use", piece, target, hook.number, text)))
    return uses


def without_copies(abilities: Sequence[tuple[Piece, Hook]]) -> Sequence[tuple[Piece, Hook]]:
    """Of a figure's identical consumables, only the first can be used."""
    if len(abilities) < 2:
        return abilities
    firsts: dict[tuple[Piece | None, Hook], tuple[Piece, Hook]] = {}
    for ability in abilities:
        piece, hook = ability
        firsts.setdefault((piece.holder if piece.script.is_plain else piece, hook), ability)
    return [*firsts.values()]


def open_targets(table: Table, piece: Piece, hook: Hook) -> Sequence[Piece | None]:
    """Whom an action can be taken on now. `None` stands for one with no target to pick."""
    if hook.periods and is_spent(table, piece, hook):
        return ()
    if (
        table.book.bars_items
        and (holder := piece.holder)
        and piece.script.kind in ITEM_KINDS
        and cannot(table, holder, "use items")
    ):
        return ()
    targets: Sequence[Piece | None] = (None,)
    if hook.targets:
        targets = hook.targets(EffectContext(table, piece, None, NO_EVENT))
    if "target" in hook.periods:
        targets = [it for it in targets if not is_spent(table, piece, hook, it)]
    if hook.condition and targets:
        targets = _meeting(hook.condition, table, piece, targets)
    return targets if hook.picks_target or not targets else (None,)


def _meeting(
    holds: Value, table: Table, piece: Piece, targets: Sequence[Piece | None]
) -> list[Piece | None]:
    return [target for target in targets if holds(EffectContext(table, piece, target, NO_EVENT))]


def hook_of(action: Action) -> Hook:
    assert action.card
    return action.card.script.actions[action.number - 1]


def is_free(hook: Hook) -> bool:
    return bool(hook.phrase.cost == "as a free action")


def use(
    table: Table, figure: Figure | None, piece: Piece, hook: Hook, target: Piece | None
) -> None:
    table.watcher.used(figure or piece.holder, piece, target)
    if run_hook(hook, EffectContext(table, piece, target, NO_EVENT)):
        if "side_effect" in piece.script.steps:
            carry_out(table, follow, piece, "side_effect")
        handled(table, figure or piece.holder, "use", piece)


def spend_use(table: Table, piece: Piece) -> None:
    if piece.uses is not None and not piece.gone:
        piece.uses -= 1
        if piece.uses <= 0:
            discard_item(table, piece)
