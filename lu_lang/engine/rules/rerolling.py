"""Rerolls that the player picks."""

from fractions import Fraction
from typing import NamedTuple

from lu_lang.engine.rules.attacks import reroll
from lu_lang.engine.rules.flow import ask
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import EffectContext, Event
from lu_lang.engine.state.decisions import Decision
from lu_lang.model.steps import PickRerolls
from lu_lang.rules.attack import face_value


class RolledDie(NamedTuple):
    """One die on the table. They sort with the best to reroll first."""

    above_average: Fraction
    text: str
    at: int
    """Its position among the symbol dice, followed by the number dice."""


def pick_rerolls(context: EffectContext, step: PickRerolls) -> None:
    """They are picked one by one, and rolled together."""
    table, event = context.table, context.event
    assert event.roll
    left, picked = sorted(_dice_rolled(event)), list[int]()
    while left and len(picked) < step.count and (die := _pick(context, step, left)):
        left.remove(die)
        picked.append(die.at)
    count, faces = len(event.dice), event.pool_faces
    reroll(table, event.dice, faces, sorted(at for at in picked if at < count))
    if event.faces is not faces:
        event.faces = [*faces, *event.faces[count:]]
    for at in sorted(at - count for at in picked if at >= count):
        event.numbers[at] = table.roll_number(event.roll.numbers[at])


def _dice_rolled(event: Event) -> list[RolledDie]:
    assert event.roll
    found: list[RolledDie] = []
    per = event.roll.per
    for die, face in zip(event.dice, event.pool_faces, strict=True):
        average = Fraction(sum(face_value(side, per) for side in die.sides), die.size)
        text = f"Reroll a {die.name} die that shows {' and '.join(face)}"
        found.append(RolledDie(face_value(face, per) - average, text, len(found)))
    for sides, number in zip(event.roll.numbers, event.numbers, strict=False):
        text = f"Reroll a d{sides} that shows {number}"
        found.append(RolledDie(number - Fraction(sides + 1, 2), text, len(found)))
    return found


def _pick(context: EffectContext, step: PickRerolls, dice: list[RolledDie]) -> RolledDie | None:
    """The first option is the best on average, and is what a monster takes."""
    choices: list[RolledDie | None] = [*{die.text: die for die in dice}.values()]
    choices.insert(len({die.text for die in dice if die.above_average < 0}), None)
    chooser = context.me or context.event.attacker
    if chooser and not chooser.is_hero:
        return choices[0]
    options = [
        Action("option", number=at, text=die.text if die else "Reroll no more")
        for at, die in enumerate(choices)
    ]
    question = Decision("reroll", options.copy, chooser, context.this, step, context)
    return choices[ask(context.table, question).number]
