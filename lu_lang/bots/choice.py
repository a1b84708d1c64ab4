"""The bots by name."""

from collections.abc import Callable
from typing import get_args

from lu_lang.bots.bot import Bot
from lu_lang.bots.expert_bot import ExpertBot
from lu_lang.bots.novice_bot import NoviceBot
from lu_lang.bots.policies import BEST, Policy
from lu_lang.bots.sensible_bot import SensibleBot
from lu_lang.diagnostics import UsageError
from lu_lang.engine.setup import Setup
from lu_lang.english import did_you_mean, listed, ticked
from lu_lang.model.playtests import BotName
from lu_lang.names import name_key, near_names

BOT_NAMES: tuple[BotName, ...] = get_args(BotName)
_BOTS: dict[BotName, Callable[[Setup, Policy], Bot]] = {
    "novice": NoviceBot,
    "sensible": SensibleBot,
    "expert": ExpertBot,
}
_SLOWER = 20
"""The expert plays this many times fewer games at a time, and unless it is told how many."""


def make_bot(name: str, setup: Setup, policy: Policy = BEST) -> Bot:
    """`novice`, `sensible` or `expert`, for the games of one setup."""
    return _BOTS[parse_bot(name)](setup, policy)


def parse_bot(text: str) -> BotName:
    for name in BOT_NAMES:
        if name == name_key(text):
            return name
    raise UsageError(
        f"There is no bot called `{text}`.",
        *did_you_mean(ticked(near_names(text, BOT_NAMES))),
        f"The bots are {listed(ticked(BOT_NAMES))}.",
    )


def games_for(bot: BotName, usual: int) -> int:
    """Fewer for the expert, which takes far longer over each."""
    return max(1, usual // _SLOWER) if bot == "expert" else usual
