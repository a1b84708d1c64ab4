"""A bot's choices in a check. It adds every help that fits, and never argues for another."""

from lu_lang.engine.rules.abilities import hook_of
from lu_lang.engine.rules.standing import full_health
from lu_lang.engine.rules.statuses import status_on
from lu_lang.engine.scenes.building import PoolBuilder
from lu_lang.engine.scenes.challenges import PoolQuestion
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.pieces import Figure
from lu_lang.engine.state.table import Table
from lu_lang.model import steps as s
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Status


def choose_in_check(table: Table, decision: Decision) -> Action:
    question, figure, options = decision.phrase, decision.figure, decision.options
    assert isinstance(question, PoolQuestion)
    builder = question.builder
    if figure is None:
        return max(options, key=lambda option: _fitness(table, builder, option))
    uses = (it for it in options if it.card and _gain(table, builder, figure, it) > 0)
    return next(uses, options[0])


def _fitness(table: Table, builder: PoolBuilder, option: Action) -> tuple[int, int]:
    """The lead in dice, and then health."""
    assert isinstance(option.target, Figure)
    dice = builder.pool(builder.best(table, option.target))
    against = sum(dice[handful.pool] for handful in builder.check.against)
    return sum(dice.values()) - 2 * against, option.target.health


def _gain(table: Table, builder: PoolBuilder, figure: Figure, use: Action) -> int:
    """How many dice an action, with its side effect, is worth in this check."""
    assert use.card
    if use.target not in (None, figure):
        return 0
    gain = 0
    for step in phrases((*hook_of(use).phrase.steps, *getattr(use.card.card, "side_effect", ()))):
        if isinstance(step, s.Heal):
            gain += 2 * figure.health <= full_health(table, figure)
        elif isinstance(step, s.GiveStatus | s.RemoveStatus):
            card = table.book.pack.named(Status)[step.status]
            held = status_on(figure, table.book.script(card))
            worth = builder.helps.takes(card.name, card.tags)
            if isinstance(step, s.RemoveStatus) and held:
                gain += held.count * (builder.hindrances.takes(card.name, card.tags) - worth)
            elif isinstance(step, s.GiveStatus) and (held is None or card.limit):
                gain += worth - builder.hindrances.takes(card.name, card.tags)
    return gain
