"""A check that waits for the players, as text."""

from collections.abc import Iterator
from contextlib import suppress

from lu_lang.analysis.dice.check_odds import odds_of
from lu_lang.diagnostics import UsageError
from lu_lang.engine.scenes.challenges import PoolQuestion
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.pieces import Figure
from lu_lang.engine.state.table import Table
from lu_lang.english import capitalised, listed
from lu_lang.numerals import percent
from lu_lang.rules.dice_checks import pool_text
from lu_lang.wording.card_text import rules_text

_LONGEST_BAR = 20


def track_lines(table: Table) -> Iterator[str]:
    """A track with no limit is shown once it has moved."""
    for track in table.book.pack.tracks:
        name, value = capitalised(track.name), table.tracks[track.name]
        if track.limit:
            bar = ("█" * value).ljust(track.limit, "░") + " " if track.limit <= _LONGEST_BAR else ""
            yield f"{name} {bar}{value}/{track.limit}"
        elif value or track.start:
            yield f"{name} {value}"


def check_question(question: PoolQuestion, figure: Figure | None) -> list[str]:
    builder, challenge = question.builder, question.builder.challenge
    if figure is None:
        return [*filter(None, [challenge.flavour]), f"Who faces {challenge.name}?"]
    so_far = [f"In the pool: {listed(map(str, question.sources))}."] if question.sources else []
    dice = pool_text(builder.check, builder.pool(question.sources))
    return [*so_far, f"{figure.name} has {dice}. What now?"]


def check_note(table: Table, question: PoolQuestion, action: Action) -> str:
    """What an item does, or the odds of a roll."""
    if action.card:
        unpriced = action.card.card.model_copy(update={"price": ()})
        return " ".join(rules_text(unpriced))
    if action.number < len(question.rolls):
        dice = question.builder.pool(question.rolls[action.number])
        with suppress(UsageError):
            odds = odds_of(question.builder.rules, dice, table.tracks)
            return ", ".join(f"{percent(chance)} {it}" for it, chance in odds.outcomes.items())
    return ""
