"""Works through a table's agenda, asks the players, and ends the game.

What is still to happen is data: a stack of tasks, each a function and its arguments. A task
plans others with `table.then`, and asks the players by giving a `Prompt`. So between two tasks
the table is the whole game, and can be copied. An effect is straight-line code inside one task,
and asks with `ask`.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NoReturn, TypeVarTuple

from lu_lang.engine.rules.standing import trim_health
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision, Prompt
from lu_lang.engine.state.table import GameOver, Outcome, Table

Arguments = TypeVarTuple("Arguments")


def play_on(table: Table, prompt: Prompt | None = None) -> None:
    """To the end of the game or of the agenda, with the table's player."""
    with suppress(GameOver):
        _work_through(table, prompt)


def carry_out(
    table: Table,
    task: Callable[[Table, *Arguments], Prompt | None],
    *args: *Arguments,
) -> None:
    """Does a task now, and all that it plans, with the table's player."""
    outer, depth = (table.agenda, table.plans_at), len(table.running)
    table.agenda = [(task, args)]
    try:
        _work_through(table, None)
    finally:
        table.agenda, table.plans_at = outer
        del table.running[depth:]


def _work_through(table: Table, prompt: Prompt | None) -> None:
    prompt = prompt or next_prompt(table)
    while prompt:
        prompt = answer(table, prompt, table.player(table, prompt))


def next_prompt(table: Table, prompt: Prompt | None = None) -> Prompt | None:
    """Does tasks until there is one. Gives None if they run out."""
    agenda = table.agenda
    while prompt is None:
        if not agenda:
            return None
        task, args = agenda.pop()
        table.plans_at = len(agenda)
        prompt = task(table, *args) if args else task(table)  # A plain call is far quicker.
    if table.health_may_change:
        trim_health(table)
    return prompt


def answer(table: Table, prompt: Prompt, action: Action) -> Prompt | None:
    """Plays on to the next prompt."""
    if table.is_watched:
        table.watcher.chose(action)
    table.plans_at = len(table.agenda)
    following = prompt.take_answer(table, prompt.subject, action)
    if following and not table.health_may_change:
        return following
    return next_prompt(table, following)


def ask(table: Table, decision: Decision) -> Action:
    """For a choice in the midst of an effect."""
    trim_health(table)
    action = table.player(table, decision)
    if table.is_watched:
        table.watcher.chose(action)
    return action


def end_game(table: Table, result: Literal["won", "lost", "stalemate"], reason: str) -> NoReturn:
    trim_health(table)
    table.outcome = Outcome(result, reason)
    table.watcher.ended(result, reason)
    raise GameOver
