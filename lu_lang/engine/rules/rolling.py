"""Rolls dice such as `4d6kh3` at the table, one die at a time."""

from lu_lang.engine.state.chance import SymbolDie
from lu_lang.engine.state.table import Table
from lu_lang.model.formulas import NotatedDice
from lu_lang.rules.attack import face_value
from lu_lang.rules.notated_dice import FUDGE_FACES, rolled_total

_FUDGE = SymbolDie("Fudge", tuple((str(face),) for face in FUDGE_FACES), len(FUDGE_FACES))


def roll_notated(table: Table, dice: NotatedDice) -> int:
    if sides := dice.sides:
        return rolled_total(dice, lambda: table.roll_number(sides))
    return rolled_total(dice, map(face_value, table.roll([_FUDGE] * dice.count)).__next__)
