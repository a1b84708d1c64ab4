"""A bot that takes any legal action, for finding what breaks."""

from random import Random

from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.table import Table


class RandomBot:
    """Picks a kind of action and then one of that kind, so that it doesn't only wander."""

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(f"{seed} bot").random

    def __call__(self, table: Table, decision: Decision) -> Action:
        options = decision.options
        verbs = list({option.verb: None for option in options})
        verb = verbs[int(self._random() * len(verbs))]
        alike = [option for option in options if option.verb == verb]
        return alike[int(self._random() * len(alike))]
