"""A check's odds for the dice that it starts with, and for a few helps and hindrances more."""

from lu_lang.analysis.dice.check_odds import CheckOdds, odds_table
from lu_lang.model.dice_checks import DiceCheck
from lu_lang.model.pack import Pack
from lu_lang.rules.dice_checks import DiceCheckRules


def usual_odds(pack: Pack, check: DiceCheck, helps: int, hindrances: int) -> list[CheckOdds]:
    """Raises `LuError` for a check that is unfinished, or has too many dice."""
    rules = DiceCheckRules(pack, check)
    grown = zip((check.rolls, check.against), (helps, hindrances), strict=True)
    more = {handfuls[0].pool: most for handfuls, most in grown if handfuls}
    sizes = {pool: range(rules.start[pool], rules.start[pool] + more[pool] + 1) for pool in more}
    return odds_table(rules, sizes)
