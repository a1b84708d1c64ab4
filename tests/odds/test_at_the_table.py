from collections import Counter

import pytest

from lu_lang.analysis.attacks.at_the_table import attack_odds
from lu_lang.analysis.attacks.strike import Striker
from lu_lang.api.games import SensibleBot, new_game
from lu_lang.engine.state.watcher import Watcher

ROLLS = 400


class Blows(Watcher):
    """What the first attack after it is seated deals to its target."""

    attacks = dealt = 0

    def attacked(self, attacker, source, target):
        self.attacks += 1
        self.target = target

    def activated(self, figure):
        self.attacks += 1

    def damaged(self, target, amount, *_):
        self.dealt += amount * (self.attacks == 1 and target is self.target)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_odds_are_those_of_the_game_and_leave_it_as_it_is(london, seed):
    game = new_game(london, "The Crypt Below", seed=seed)
    bot = SensibleBot(game.setup)
    while (action := bot(game.state, game.decision)).verb != "attack":
        game.apply(action)
    before = [(it.hex, it.health) for it in game.state.figures]
    odds = attack_odds(Striker(london), game.state, game.decision.figure, action)
    assert before == [(it.hex, it.health) for it in game.state.figures]
    dealt = Counter()
    for roll in range(ROLLS):
        twin, blows = game.dealt(roll), Blows()
        twin.state.watch(blows)
        twin.apply(action)
        dealt[blows.dealt] += 1
    assert dealt.keys() <= odds.damage.keys() and sum(odds.damage.values()) == 1
    assert 1 - dealt[0] / ROLLS == pytest.approx(odds.hurts, abs=0.07)
    assert sum(dealt.elements()) / ROLLS == pytest.approx(odds.mean, abs=0.2)
