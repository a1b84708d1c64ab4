"""The cure for a phrase that needs something which its place doesn't have."""

from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Phrase
from lu_lang.model.context import SUPPLIED_BY

_NO_HOLDER = "No figure has this card, so"


def hint_for(phrase: Phrase, missing: str) -> str:
    """What was left unsaid depends on the phrase, so the usual hint for a lack can mislead."""
    match missing, phrase:
        case "self", s.ShoveFigure(way=way):
            heading = "away from" if way == "push" else "toward"
            cure = f"`move monsters {heading} heroes by 2`"
            return f"{_NO_HOLDER} there is nobody to {way} from. Say where they go: {cure}."
        case "self", s.MakeAttack():
            cure = "`deal 2 damage to heroes`, or `make monsters attack a hero`"
            return f"{_NO_HOLDER} there is nobody to attack. Write {cure}."
        case "self", s.Resist():
            return f"{_NO_HOLDER} say who resists: `heroes resist 1`."
        case "self", s.Pierce():
            return f"{_NO_HOLDER} put this on a status, and give that to the attackers."
        case "self", f.Near() | f.Distance():
            return f"{_NO_HOLDER} say where to measure from: `heroes within 2 of the target`."
        case "self", f.Group(noun="ally" | "enemy") | f.IsOneOf():
            return f"{_NO_HOLDER} it has no allies or enemies. Write `heroes` or `monsters`."
        case "self", f.Group():
            return f"{_NO_HOLDER} nobody is near or far. Write `the weakest` or `a random`."
        case "pool", s.Retype():
            return "A type is changed always, or `before self attacks: ...`."
        case "pool", s.Operation():
            return f"Dice are changed always, or `before self attacks: ...`. {_FOR_A_WHILE}"
        case "bonus", s.PickRerolls() | s.TurnDice() | s.Explode():
            return SUPPLIED_BY["faces"]
        case "bonus", _:
            return f"{SUPPLIED_BY[missing]} {_FOR_A_WHILE}"
        case "aimed", _:
            return f"{SUPPLIED_BY[missing]} To save it from a fall, add `if the target would fall`."
    return SUPPLIED_BY[missing]


_FOR_A_WHILE = "To make it last a while, put it on a status."
