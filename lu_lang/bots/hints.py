"""The expert's choice in a game that people are playing, and its reason in words."""

from collections.abc import Sequence
from typing import NamedTuple

from lu_lang.bots.expert_bot import Deliberation, ExpertBot
from lu_lang.bots.playouts import Horizon, Playout
from lu_lang.diagnostics import UsageError
from lu_lang.engine.game import Game
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision
from lu_lang.english import counted, quoted

_TRIED = {
    Horizon.FIGHT: "this fight",
    Horizon.BOSS: "a fight with the boss",
    Horizon.GAME: "the rest of the game",
}
_RULES_OF_THUMB = {
    "attack": "It is the blow that should do most harm.",
    "use": "It should do more good than anything else now, even allowing for what it uses up.",
    "reload": "A loaded weapon is worth more than any blow that can be struck now.",
    "move": "It is the best place to stand, given whom the monsters can reach.",
    "wait": "Nothing else would help now.",
    "flee": "The fight looks hopeless.",
    "exit": "It best weighs treasure, harm, the boss's roll and what the party is looking for.",
    "again": "It leads toward what the party is looking for.",
    "back": "No way on from here looks better.",
    "rearrange": "An item would do more good elsewhere.",
    "take": "It would do more good elsewhere.",
    "done": "Nothing more would help.",
    **dict.fromkeys(("give", "wear", "attach"), "That is where it should do most good."),
}


class Hint(NamedTuple):
    action: Action
    """One of the game's legal actions."""
    reason: str


def hint(game: Game) -> Hint:
    """What the expert would do now, and why. The game stays as it is, rolls to come included."""
    if game.decision is None:
        raise UsageError("The game is over, so there is nothing to choose.")
    options = game.legal_actions()
    choice = ExpertBot(game.setup).choose(game)
    return Hint(options[options.index(choice.action)], _reason(game.decision, choice))


def _reason(decision: Decision, choice: Deliberation) -> str:
    if len(decision.options) == 1:
        return "It is the only choice."
    thumb = _RULES_OF_THUMB.get(choice.action.verb, "By the cards' text, it is worth most.")
    if choice.horizon is None:
        return thumb
    usual, *rivals = choice.runners
    tried = _TRIED[choice.horizon]
    for rival in rivals:
        if rival.action is choice.action:
            return (
                f"It played {tried} {counted(len(rival.playouts), 'time')} on fresh deals."
                f" With this, {_record(rival.playouts, choice.horizon)}. With"
                f" {quoted(str(usual.action))}, {_record(usual.playouts, choice.horizon)}."
            )
    if not rivals[0].playouts:
        return thumb
    return (
        f"{thumb} It played {tried} with {counted(len(rivals), 'other choice')} too, and found"
        " nothing clearly better."
    )


def _record(playouts: Sequence[Playout], horizon: Horizon) -> str:
    health = sum(it.health for it in playouts) / len(playouts)
    if horizon is Horizon.FIGHT:
        return f"the party kept {health:.1f} health on average"
    wins = sum(it.is_won for it in playouts)
    boss = sum(it.boss_health for it in playouts) / len(playouts)
    left = f"{health:.1f} health" + (f" to the boss's {boss:.1f}" if boss else "")
    return f"the party won {wins}, and ended with {left} on average"
